import { positionOf, withPosition } from "../../core/math/cframe.js";
import { fromEuler, type RotationOrder } from "../../core/math/rotation.js";
import { scale } from "../../core/math/vector.js";
import { timeOfDay } from "../../core/time-of-day.js";
import type { CFrame, StoredValue, Vector3 } from "../../core/values.js";
import { getProperty } from "../../reflection/index.js";

/** A property that is not saved, since it shows part of one that is. */
export interface View {
  stored: string;
  /** The stored property's value once the view has been set. */
  apply(value: never, current: never): StoredValue;
}

const position = (stored: string): View => ({ stored, apply: (at: Vector3, frame: CFrame) => withPosition(frame, at) });
const same = (stored: string): View => ({ stored, apply: (value: StoredValue) => value });
const angles = (order: RotationOrder): View => ({
  stored: "CFrame",
  apply: (degrees: Vector3, frame: CFrame) =>
    withPosition(fromEuler(...scale(degrees, Math.PI / 180), order), positionOf(frame)),
});

const VIEWS: Record<string, View> = {
  "Attachment.Position": position("CFrame"),
  "Attachment.Orientation": angles("YXZ"),
  "BasePart.Position": position("CFrame"),
  "BasePart.Orientation": angles("YXZ"),
  "BasePart.Rotation": angles("XYZ"),
  "BasePart.AssemblyLinearVelocity": same("Velocity"),
  "BasePart.AssemblyAngularVelocity": same("RotVelocity"),
  "Accoutrement.AttachmentPos": position("AttachmentPoint"),
  "Tool.GripPos": position("Grip"),
  "Model.WorldPivot": same("WorldPivotData"),
  "BaseScript.Enabled": { stored: "Disabled", apply: (isEnabled: boolean) => !isEnabled },
  "Lighting.ClockTime": { stored: "TimeOfDay", apply: (hours: number) => timeOfDay(hours * 3600) },
};

export function viewOf(className: string, property: string): View | undefined {
  return VIEWS[`${getProperty(className, property)?.owner}.${property}`];
}
