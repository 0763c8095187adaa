import { cross, dot, subtract, unit } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import type { Bounds } from "./bounds.js";
import type { Convex } from "./convex.js";
import type { RayHit } from "./solid.js";

/** Neighbours overlap by this much, so that no ray slips between them. */
const SEAM = 1e-9;

/** Its corners run counter-clockwise, seen from outside. */
export class Triangle implements Convex {
  readonly margin = 0;

  constructor(
    readonly a: Vector3,
    readonly b: Vector3,
    readonly c: Vector3,
  ) {}

  get bounds(): Bounds {
    const { a, b, c } = this;
    const low = (axis: number): number => Math.min(a[axis], b[axis], c[axis]);
    const high = (axis: number): number => Math.max(a[axis], b[axis], c[axis]);
    return [low(0), low(1), low(2), high(0), high(1), high(2)];
  }

  support(direction: Vector3): Vector3 {
    const { a, b, c } = this;
    const best = dot(a, direction) > dot(b, direction) ? a : b;
    return dot(c, direction) > dot(best, direction) ? c : best;
  }

  /** Only the outside is hit. */
  raycast(origin: Vector3, direction: Vector3, length: number): RayHit | undefined {
    const [ab, ac] = [subtract(this.b, this.a), subtract(this.c, this.a)];
    const normal = cross(ab, ac);
    const facing = -dot(direction, normal);
    if (facing <= 1e-12) return undefined;
    const offset = subtract(origin, this.a);
    const distance = dot(offset, normal) / facing;
    const twist = cross(offset, direction);
    const [u, v] = [dot(ac, twist) / facing, -dot(ab, twist) / facing];
    if (distance < 0 || distance > length || u < -SEAM || v < -SEAM || u + v > 1 + SEAM) return undefined;
    return { distance, normal: unit(normal) };
  }
}
