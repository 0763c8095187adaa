import type { Vector3 } from "../../core/values.js";

/** In a part's own space: out of each face, and right and down on a SurfaceGui there. */
// biome-ignore format: a table
export const FACES: Readonly<Record<string, [out: Vector3, right: Vector3, down: Vector3]>> = {
  Right: [[1, 0, 0], [0, 0, -1], [0, -1, 0]],
  Left: [[-1, 0, 0], [0, 0, 1], [0, -1, 0]],
  Top: [[0, 1, 0], [0, 0, -1], [1, 0, 0]],
  Bottom: [[0, -1, 0], [0, 0, 1], [1, 0, 0]],
  Back: [[0, 0, 1], [1, 0, 0], [0, -1, 0]],
  Front: [[0, 0, -1], [-1, 0, 0], [0, -1, 0]],
};
