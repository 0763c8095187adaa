import { pointToObject, pointToWorld, positionOf, vectorToObject, vectorToWorld } from "../../core/math/cframe.js";
import { add, dot, scale, unit } from "../../core/math/vector.js";
import type { CFrame, Vector3 } from "../../core/values.js";
import { type Bounds, boundsAround } from "./bounds.js";
import type { Convex } from "./convex.js";

/** In the order of Enum.PartType. A cylinder lies along X, a wedge rises to +Z, and a corner wedge peaks at +X, -Z. */
export const SHAPES = ["Ball", "Block", "Cylinder", "Wedge", "CornerWedge"] as const;
export type Shape = (typeof SHAPES)[number];

export interface RayHit {
  distance: number;
  normal: Vector3;
}

/** The shape of a part of this class. `partType` is the value of Part.Shape; meshes and unions count as their bounds. */
export function shapeOf(className: string, partType: number | undefined): Shape {
  if (className === "WedgePart") return "Wedge";
  return className === "CornerWedgePart" ? "CornerWedge" : (SHAPES[partType ?? 1] ?? "Block");
}

/** Balls and cylinders stay round whatever their size. */
function halfSizeOf(shape: Shape, [x, y, z]: Vector3): Vector3 {
  const radius = (shape === "Ball" ? Math.min(x, y, z) : Math.min(y, z)) / 2;
  if (shape === "Ball") return [radius, radius, radius];
  return shape === "Cylinder" ? [x / 2, radius, radius] : [x / 2, y / 2, z / 2];
}

const signed = (size: number, sign: number): number => (sign < 0 ? -size : size);

/** The space that a part takes. */
export class Solid implements Convex {
  readonly half: Vector3;
  readonly margin: number;
  readonly bounds: Bounds;

  constructor(
    readonly shape: Shape,
    readonly frame: CFrame,
    size: Vector3,
  ) {
    const half = halfSizeOf(shape, size);
    const reach = (row: number): number =>
      Math.abs(frame[row]) * half[0] + Math.abs(frame[row + 1]) * half[1] + Math.abs(frame[row + 2]) * half[2];
    this.half = half;
    this.margin = shape === "Ball" ? half[0] : 0;
    this.bounds = boundsAround(positionOf(frame), shape === "Ball" ? half : [reach(3), reach(6), reach(9)]);
  }

  /** With every face moved out by about `studs`, or in when that is negative. */
  grown(studs: number): Solid {
    const side = (axis: number): number => Math.max(0, this.half[axis] + studs) * 2;
    return new Solid(this.shape, this.frame, [side(0), side(1), side(2)]);
  }

  get box(): Solid {
    return this.shape === "Block" ? this : new Solid("Block", this.frame, scale(this.half, 2));
  }

  support(direction: Vector3): Vector3 {
    return pointToWorld(this.frame, this.#localSupport(vectorToObject(this.frame, direction)));
  }

  #localSupport(d: Vector3): Vector3 {
    const [x, y, z] = this.half;
    if (this.shape === "Ball") return [0, 0, 0];
    if (this.shape === "Block") return [signed(x, d[0]), signed(y, d[1]), signed(z, d[2])];
    if (this.shape === "Cylinder") {
      const factor = y / (Math.hypot(d[1], d[2]) || 1);
      return [signed(x, d[0]), d[1] * factor, d[2] * factor];
    }
    const base: Vector3 = [signed(x, d[0]), -y, signed(z, d[2])];
    const top: Vector3 = this.shape === "Wedge" ? [base[0], y, z] : [x, y, -z];
    return dot(top, d) > dot(base, d) ? top : base;
  }

  /** Where a ray with a direction of length 1 enters. As in Roblox, a ray that starts inside does not hit. */
  raycast(origin: Vector3, direction: Vector3, length: number): RayHit | undefined {
    const ray = new ClippedRay(pointToObject(this.frame, origin), vectorToObject(this.frame, direction), length);
    const { shape, half } = this;
    if (shape !== "Ball") ray.clipToSlab(0, half[0]);
    if (shape === "Ball" || shape === "Cylinder") {
      ray.clipToRound(half[1], shape === "Ball" ? 1 : 0);
    } else {
      ray.clipToSlab(1, half[1]);
      ray.clipToSlab(2, half[2]);
    }
    if (shape === "Wedge") ray.clipToSlope([0, half[2], -half[1]]);
    if (shape === "CornerWedge") {
      ray.clipToSlope([0, half[2], half[1]]);
      ray.clipToSlope([-half[1], half[0], 0]);
    }
    if (ray.normal === undefined || !(ray.enter >= 0 && ray.enter <= ray.leave)) return undefined;
    return { distance: ray.enter, normal: add(vectorToWorld(this.frame, unit(ray.normal)), [0, 0, 0]) };
  }
}

/** The stretch of a ray that lies within all the surfaces given so far. */
class ClippedRay {
  enter = -Infinity;
  normal: Vector3 | undefined = undefined;

  constructor(
    readonly origin: Vector3,
    readonly direction: Vector3,
    public leave: number,
  ) {}

  clipToSlab(axis: number, half: number): void {
    const speed = this.direction[axis];
    const start = this.origin[axis];
    if (speed === 0) {
      if (Math.abs(start) > half) this.leave = -1;
      return;
    }
    const side = speed > 0 ? -1 : 1;
    this.leave = Math.min(this.leave, (-side * half - start) / speed);
    const enter = (side * half - start) / speed;
    if (enter > this.enter) this.#enterAt(enter, [axis === 0 ? side : 0, axis === 1 ? side : 0, axis === 2 ? side : 0]);
  }

  /** A plane through the centre. */
  clipToSlope(normal: Vector3): void {
    const speed = dot(normal, this.direction);
    const height = dot(normal, this.origin);
    if (speed > 0) this.leave = Math.min(this.leave, -height / speed);
    else if (speed < 0) this.#enterAt(-height / speed, normal);
    else if (height > 0) this.leave = -1;
  }

  /** A sphere, or with `weightOfX` 0 an endless tube along X. */
  clipToRound(radius: number, weightOfX: number): void {
    const origin: Vector3 = [this.origin[0] * weightOfX, this.origin[1], this.origin[2]];
    const direction: Vector3 = [this.direction[0] * weightOfX, this.direction[1], this.direction[2]];
    const [a, b, c] = [dot(direction, direction), dot(origin, direction), dot(origin, origin) - radius * radius];
    if (a < 1e-18) {
      if (c > 0) this.leave = -1;
      return;
    }
    const root = Math.sqrt(b * b - a * c);
    const enter = (-b - root) / a;
    this.leave = Number.isNaN(root) ? -1 : Math.min(this.leave, (root - b) / a);
    this.#enterAt(enter, add(origin, scale(direction, enter)));
  }

  #enterAt(distance: number, normal: Vector3): void {
    if (!(distance > this.enter)) return;
    this.enter = distance;
    this.normal = normal;
  }
}
