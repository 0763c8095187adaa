import { add, cross, dot, magnitude, scale, subtract } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import type { RayHit } from "./solid.js";

/** A convex core, thickened all round by `margin`. */
export interface Convex {
  readonly margin: number;
  /** The point of the core that lies farthest along `direction`. */
  support(direction: Vector3): Vector3;
}

export interface Gap {
  /** Negative when only the margins overlap. */
  distance: number;
  /** From the second shape towards the first. */
  normal: Vector3;
  /** On the second shape. */
  point: Vector3;
}

export function capsule(from: Vector3, to: Vector3, margin: number): Convex {
  return { margin, support: (direction) => (dot(from, direction) > dot(to, direction) ? from : to) };
}

/** A point of the first core minus a point of the second, and the latter. */
interface Corner {
  difference: Vector3;
  onSecond: Vector3;
}

/** The point of a simplex that is nearest the origin, and the corners that it needs. */
interface Nearest extends Corner {
  corners: Corner[];
}

function blend(corners: Corner[], weights: number[]): Nearest {
  let difference: Vector3 = [0, 0, 0];
  let onSecond = difference;
  for (let index = 0; index < corners.length; index++) {
    difference = add(difference, scale(corners[index].difference, weights[index]));
    onSecond = add(onSecond, scale(corners[index].onSecond, weights[index]));
  }
  return { difference, onSecond, corners };
}

function nearer(a: Nearest, b: Nearest): Nearest {
  return dot(a.difference, a.difference) <= dot(b.difference, b.difference) ? a : b;
}

function onSegment(a: Corner, b: Corner): Nearest {
  const along = subtract(b.difference, a.difference);
  const share = -dot(a.difference, along) / dot(along, along);
  if (share > 0 && share < 1) return blend([a, b], [1 - share, share]);
  return blend([share >= 1 ? b : a], [1]);
}

/** `a` is the newest corner, which the answer always includes. */
function onTriangle(a: Corner, b: Corner, c: Corner): Nearest {
  const [p, q, r] = [a.difference, b.difference, c.difference];
  const normal = cross(subtract(q, p), subtract(r, p));
  const area = dot(normal, normal);
  const [u, v] = [dot(cross(r, p), normal) / area, dot(cross(p, q), normal) / area];
  if (!(u >= 0 && v >= 0 && u + v <= 1)) return nearer(onSegment(a, b), onSegment(a, c));
  // Projected rather than blended, which keeps the direction exact on faces thousands of studs wide.
  return { ...blend([a, b, c], [1 - u - v, u, v]), difference: scale(normal, dot(p, normal) / area) };
}

function holdsOrigin([a, b, c, d]: Vector3[]): boolean {
  const volumes = [dot(b, cross(c, d)), -dot(a, cross(c, d)), dot(a, cross(b, d)), -dot(a, cross(b, c))];
  const total = volumes[0] + volumes[1] + volumes[2] + volumes[3];
  return Math.abs(total) > 1e-12 && volumes.every((volume) => volume / total >= 0);
}

function withCorner(a: Corner, [b, c, d]: Corner[]): Nearest | undefined {
  if (c === undefined) return onSegment(a, b);
  if (d === undefined) return onTriangle(a, b, c);
  if (holdsOrigin([a.difference, b.difference, c.difference, d.difference])) return undefined;
  return nearer(onTriangle(a, b, c), nearer(onTriangle(a, c, d), onTriangle(a, b, d)));
}

const MAX_ROUNDS = 48;
const TOUCHING = 1e-7;

/** The shortest way between two shapes (GJK), the first moved by `shift`. Undefined when their cores overlap. */
export function gapBetween(first: Convex, second: Convex, shift: Vector3 = [0, 0, 0]): Gap | undefined {
  const cornerAgainst = (direction: Vector3): Corner => {
    const onSecond = second.support(direction);
    return { difference: subtract(add(first.support(scale(direction, -1)), shift), onSecond), onSecond };
  };
  let nearest = blend([cornerAgainst([0, 1, 0])], [1]);
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { difference, corners } = nearest;
    const squared = dot(difference, difference);
    if (squared < TOUCHING * TOUCHING) return undefined;
    const corner = cornerAgainst(difference);
    if (squared - dot(corner.difference, difference) <= squared * 1e-9) break;
    const next = withCorner(corner, corners);
    if (next === undefined) return undefined;
    if (!(dot(next.difference, next.difference) < squared)) break;
    nearest = next;
  }
  const length = magnitude(nearest.difference);
  const normal = scale(nearest.difference, 1 / length);
  const point = add(nearest.onSecond, scale(normal, second.margin));
  return { distance: length - first.margin - second.margin, normal, point };
}

export function overlaps(first: Convex, second: Convex): boolean {
  return (gapBetween(first, second)?.distance ?? 0) <= 0;
}

const CONTACT = 1e-4;

/** Where `moving` first meets `target`. As in Roblox, shapes that overlap at the start do not meet. */
export function sweep(
  moving: Convex,
  target: Convex,
  direction: Vector3,
  length: number,
): (RayHit & { point: Vector3 }) | undefined {
  const start = gapBetween(moving, target);
  if (start === undefined || start.distance < 0) return undefined;
  let gap: Gap = start;
  for (let [round, travelled] = [0, 0]; round < MAX_ROUNDS; round++) {
    const speed = -dot(gap.normal, direction);
    const distance = travelled + gap.distance / speed;
    if (!(speed > 1e-9 && distance <= length)) return undefined;
    // Stopping just short keeps the cores apart, and so gives a normal.
    travelled = distance - CONTACT / 2 / speed;
    const next = gap.distance < CONTACT ? undefined : gapBetween(moving, target, scale(direction, travelled));
    if (next === undefined) return { distance, normal: gap.normal, point: gap.point };
    gap = next;
  }
  return undefined;
}
