import { axisOf, lookAlong, pointToObject } from "../../core/math/cframe.js";
import { add, dot, scale, unit } from "../../core/math/vector.js";
import type { CFrame, Vector3 } from "../../core/values.js";

export interface Camera {
  readonly frame: CFrame;
  /** Vertical, in degrees. */
  readonly fieldOfView: number;
}

/** Where each view looks from. A model's front faces -Z. */
export const VIEWS = {
  front: [0, 0.12, -1],
  back: [0, 0.12, 1],
  left: [-1, 0.12, 0],
  right: [1, 0.12, 0],
  top: [0, 1, 0.001],
  iso: [1, 0.8, -1],
} as const satisfies Record<string, Vector3>;
export type ViewName = keyof typeof VIEWS;

const MARGIN = 1.12;

/** Pixels for each stud at a distance of one. */
export function focalLength({ fieldOfView }: Camera, height: number): number {
  return height / 2 / Math.tan((fieldOfView * Math.PI) / 360);
}

/** The pixel of a point, and its distance along the view. */
export function project(camera: Camera, width: number, height: number, point: Vector3): Vector3 {
  const [x, y, z] = pointToObject(camera.frame, point);
  const pixels = focalLength(camera, height) / -z;
  return [width / 2 + x * pixels, height / 2 - y * pixels, -z];
}

/** The nearest camera in the direction `from` that shows all of a box. */
export function framing(center: Vector3, size: Vector3, from: Vector3, fieldOfView: number, aspect: number): CFrame {
  const back = unit(from);
  const turned = lookAlong(center, scale(back, -1));
  const slope = Math.tan((fieldOfView * Math.PI) / 360) / MARGIN;
  let distance = 1;
  for (let corner = 0; corner < 8; corner++) {
    const [x, y, z] = size.map((length, axis) => length * (((corner >> axis) & 1) - 0.5));
    const [across, up] = [0, 1].map((axis) => Math.abs(dot(axisOf(turned, axis), [x, y, z])));
    distance = Math.max(distance, dot(back, [x, y, z]) + Math.max(across / aspect, up) / slope);
  }
  return lookAlong(add(center, scale(back, distance)), scale(back, -1));
}
