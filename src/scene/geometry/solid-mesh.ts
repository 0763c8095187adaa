import { pointToWorld } from "../../core/math/cframe.js";
import type { Vector3 } from "../../core/values.js";
import type { Shape, Solid } from "./solid.js";
import { Triangle } from "./triangle.js";

/** Counter-clockwise from outside, in a solid that reaches from -1 to 1. */
type Face = Vector3[];

const SIDES = 16;
const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** An outline of (y, z) points, drawn out along X. */
function prism(outline: number[][]): Face[] {
  const [near, far] = [1, -1].map((x) => outline.map(([y, z]): Vector3 => [x, y, z]));
  const next = (index: number): number => (index + 1) % outline.length;
  return [near, [...far].reverse(), ...near.map((_, i) => [near[i], far[i], far[next(i)], near[next(i)]])];
}

function onBall(ring: number, step: number): Vector3 {
  const [down, around] = [(ring * 2 * Math.PI) / SIDES, (step * 2 * Math.PI) / SIDES];
  return [Math.cos(down), Math.sin(down) * Math.cos(around), Math.sin(down) * Math.sin(around)];
}

// biome-ignore format: corners
const BASE: Face = [[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1]];

// biome-ignore format: outlines
const FACES: Record<Shape, Face[]> = {
  Block: prism([[-1, -1], [1, -1], [1, 1], [-1, 1]]),
  Wedge: prism([[-1, -1], [1, 1], [-1, 1]]),
  Cylinder: prism(range(SIDES).map((step) => onBall(SIDES / 4, step).slice(1))),
  CornerWedge: [BASE, ...BASE.map((corner, i): Face => [BASE[(i + 1) % 4], corner, [1, 1, -1]])],
  Ball: range(SIDES / 2).flatMap((ring) =>
    range(SIDES).map((step) => [onBall(ring, step), onBall(ring + 1, step), onBall(ring + 1, step + 1), onBall(ring, step + 1)]),
  ),
};

/** The surface of a solid. Round shapes get flat sides. */
export function trianglesOf({ shape, frame, half }: Solid): Triangle[] {
  return FACES[shape].flatMap((face) => {
    const corners = face.map(([x, y, z]) => pointToWorld(frame, [x * half[0], y * half[1], z * half[2]]));
    return corners.slice(2).map((corner, index) => new Triangle(corners[0], corners[index + 1], corner));
  });
}
