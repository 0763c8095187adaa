import { positionOf, withPosition } from "../../core/math/cframe.js";
import { fromEuler, type RotationOrder, toEuler } from "../../core/math/rotation.js";
import { scale } from "../../core/math/vector.js";
import type { CFrame, Vector3 } from "../../core/values.js";
import type { PropertyDefinition } from "../registry.js";

/** The position of the CFrame property `frame`, as a property. */
export function positionIn(frame: string): PropertyDefinition {
  return {
    follows: ["CFrame"],
    get: (self) => positionOf(self.get(frame)),
    set: (self, position: Vector3) => self.set(frame, withPosition(self.get(frame), position)),
  };
}

/** Its rotation in degrees, which Studio rounds to thousandths. */
export function anglesIn(frame: string, order: RotationOrder): PropertyDefinition {
  return {
    follows: ["CFrame"],
    get: (self) => toEuler(self.get(frame), order).map((angle) => Math.round((angle * 180_000) / Math.PI) / 1000 + 0),
    set(self, degrees: Vector3) {
      const rotation = fromEuler(...scale(degrees, Math.PI / 180), order);
      self.set(frame, withPosition(rotation, positionOf(self.get(frame))));
    },
  };
}

/** Files hold 32-bit floats, and a value must read back as it will be saved. */
export function roundedToFloats<T extends CFrame | Vector3>(value: T): T {
  return value.map(Math.fround) as unknown as T;
}
