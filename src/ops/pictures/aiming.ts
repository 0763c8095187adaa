import { StudlinkError } from "../../core/errors.js";
import { axisOf, lookAlong, positionOf } from "../../core/math/cframe.js";
import { add, magnitude, subtract } from "../../core/math/vector.js";
import type { CFrame, Vector2, Vector3 } from "../../core/values.js";
import { DESKTOP_SCREEN } from "../../scene/gui/screen.js";
import { framing, VIEWS, type ViewName } from "../../scene/render/camera.js";
import type { OperationContext, Place } from "../context.js";
import type { Pose, View } from "./calls.js";

export interface Aim {
  view?: ViewName;
  position?: number[];
  look_at?: number[];
}

const vector = ([x, y, z]: readonly number[]): Vector3 => [x, y, z];

/** In a playtest, the first client, or else the server, unless `studio` names a role. */
export async function watchedPlace(context: OperationContext): Promise<Place> {
  const roles = (await context.roles()).map(({ label }) => label.role);
  return context.place((["client", "server"] as const).find((wanted) => roles.some((role) => role.startsWith(wanted))));
}

/** A server's viewport has no real size. */
export function viewportOf({ viewport: [width, height] }: View): Vector2 {
  return width > 1 && height > 1 ? [Math.round(width), Math.round(height)] : DESKTOP_SCREEN.size;
}

export function frameOfPose({ frame }: Pose): CFrame {
  return frame as unknown as CFrame;
}

/** Where the camera goes for an aim; undefined when it stays. Framing keeps its direction unless a view is named. */
export function poseFor(
  { view, position, look_at }: Aim,
  { pose, bounds }: View,
  [width, height]: Vector2,
): Pose | undefined {
  const current = frameOfPose(pose);
  if (view && (position || look_at))
    throw new StudlinkError("bad_input", "Give view, or position and look_at, but not both.");
  if (position || look_at) {
    const from = position ? vector(position) : positionOf(current);
    const focus = look_at ?? bounds?.center ?? add(from, subtract(vector(pose.focus), positionOf(current)));
    const direction = subtract(vector(focus), from);
    if (magnitude(direction) < 1e-6)
      throw new StudlinkError("bad_input", "The camera cannot look at its own position.");
    const isUpright = Math.hypot(direction[0], direction[2]) < 1e-6;
    const frame =
      position && !look_at && !bounds
        ? [...from, ...current.slice(3)]
        : lookAlong(from, direction, isUpright ? [0, 0, -1] : undefined);
    return { ...pose, frame: [...frame], focus: [...focus] };
  }
  if (bounds === undefined) return undefined;
  const from = view ? VIEWS[view] : axisOf(current, 2);
  const frame = framing(vector(bounds.center), vector(bounds.size), from, pose.fieldOfView, width / height);
  return { ...pose, frame: [...frame], focus: bounds.center };
}
