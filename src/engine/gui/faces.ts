import { dot } from "../../core/math/vector.js";
import type { Vector2, Vector3 } from "../../core/values.js";
import { FACES } from "../../scene/gui/faces.js";
import { itemOf } from "../../scene/gui/index.js";
import type { Instance } from "../instances/instance.js";

export function adorneeOf(gui: Instance): Instance | undefined {
  return gui.get<Instance | undefined>("Adornee") ?? gui.parent;
}

/** The face that a direction in the part's own space leans to most. */
export function faceToward(direction: Vector3): string {
  return Object.keys(FACES).reduce((best, face) =>
    dot(FACES[face][0], direction) > dot(FACES[best][0], direction) ? face : best,
  );
}

export function faceOf(gui: Instance): string {
  return itemOf(gui, "Face", "NormalId");
}

/** A vector in the part's own space, as right and down on the SurfaceGui. */
export function alongFace(gui: Instance, vector: Vector3): Vector2 {
  const [, right, down] = FACES[faceOf(gui)];
  return [dot(right, vector), dot(down, vector)];
}
