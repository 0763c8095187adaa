import type { Vector3 } from "../../core/values.js";

/** A box along the world's axes. */
export type Bounds = readonly [minX: number, minY: number, minZ: number, maxX: number, maxY: number, maxZ: number];

export function boundsAround([x, y, z]: Vector3, [dx, dy, dz]: Vector3): Bounds {
  return [x - dx, y - dy, z - dz, x + dx, y + dy, z + dz];
}

export function grown(b: Bounds, by: number): Bounds {
  return [b[0] - by, b[1] - by, b[2] - by, b[3] + by, b[4] + by, b[5] + by];
}

export function intersects(a: Bounds, b: Bounds): boolean {
  return a[0] <= b[3] && a[3] >= b[0] && a[1] <= b[4] && a[4] >= b[1] && a[2] <= b[5] && a[5] >= b[2];
}

export function contains(a: Bounds, b: Bounds): boolean {
  return a[0] <= b[0] && a[1] <= b[1] && a[2] <= b[2] && a[3] >= b[3] && a[4] >= b[4] && a[5] >= b[5];
}

export function centreOf(b: Bounds): Vector3 {
  return [(b[0] + b[3]) / 2, (b[1] + b[4]) / 2, (b[2] + b[5]) / 2];
}

export function reachOf(b: Bounds): Vector3 {
  return [(b[3] - b[0]) / 2, (b[4] - b[1]) / 2, (b[5] - b[2]) / 2];
}
