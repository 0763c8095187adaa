import { pointToWorld } from "../../core/math/cframe.js";
import type { Vector3 } from "../../core/values.js";
import type { Shape, Solid } from "./solid.js";
import { Triangle } from "./triangle.js";

/** Counter-clockwise from outside, in a solid that reaches from -1 to 1. */
type Face = Vector3[];

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** An outline of (y, z) points, drawn out along X. */
function prism(outline: number[][]): Face[] {
  const [near, far] = [1, -1].map((x) => outline.map(([y, z]): Vector3 => [x, y, z]));
  const next = (index: number): number => (index + 1) % outline.length;
  return [near, [...far].reverse(), ...near.map((_, i) => [near[i], far[i], far[next(i)], near[next(i)]])];
}

function onBall(ring: number, step: number, sides: number): Vector3 {
  const [down, around] = [(ring * 2 * Math.PI) / sides, (step * 2 * Math.PI) / sides];
  return [Math.cos(down), Math.sin(down) * Math.cos(around), Math.sin(down) * Math.sin(around)];
}

// biome-ignore format: corners
const BASE: Face = [[-1, -1, -1], [1, -1, -1], [1, -1, 1], [-1, -1, 1]];

// biome-ignore format: outlines
export const facesOfShapes = (sides: number): Record<Shape, Face[]> => ({
  Block: prism([[-1, -1], [1, -1], [1, 1], [-1, 1]]),
  Wedge: prism([[-1, -1], [1, 1], [-1, 1]]),
  Cylinder: prism(range(sides).map((step) => onBall(sides / 4, step, sides).slice(1))),
  CornerWedge: [BASE, ...BASE.map((corner, i): Face => [BASE[(i + 1) % 4], corner, [1, 1, -1]])],
  Ball: range(sides / 2).flatMap((ring) =>
    range(sides).map((step) => [[0, 0], [1, 0], [1, 1], [0, 1]].map(([down, on]) => onBall(ring + down, step + on, sides))),
  ),
});

const FACES = facesOfShapes(16);

/** The surface of a solid. Round shapes get flat sides. */
export function trianglesOf({ shape, frame, half }: Solid): Triangle[] {
  return FACES[shape].flatMap((face) => {
    const corners = face.map(([x, y, z]) => pointToWorld(frame, [x * half[0], y * half[1], z * half[2]]));
    return corners.slice(2).map((corner, index) => new Triangle(corners[0], corners[index + 1], corner));
  });
}
