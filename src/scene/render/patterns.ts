// Roblox's own textures cannot be shipped, so materials get drawn patterns that darken or lighten a part's colour.
import { Canvas } from "./canvas.js";

export interface Pattern {
  readonly canvas: Canvas;
  /** The side of one tile. */
  readonly studs: number;
}

/** From -1 for black to 1 for white, at a point of the tile. */
type Shade = (u: number, v: number) => number;

const SIDE = 96;

/** From 0 to 1, the same for the same two integers. */
export function hash(x: number, y: number): number {
  const mixed = Math.imul(Math.imul(x, 374761393) + Math.imul(y, 668265263), 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 0) / 2 ** 32;
}

/** Smooth, from -0.5 to 0.5, and the same on opposite edges. */
function noise(u: number, v: number, columns: number, rows: number = columns): number {
  const [x, y] = [Math.floor(u * columns), Math.floor(v * rows)];
  const at = (dx: number, dy: number): number => hash((x + dx) % columns, (y + dy) % rows);
  const [across, down] = [u * columns - x, v * rows - y];
  const row = (dy: number): number => at(0, dy) + (at(1, dy) - at(0, dy)) * across;
  return row(0) + (row(1) - row(0)) * down - 0.5;
}

function rough(amount: number): Shade {
  return (u, v) => (noise(u, v, 6) * 0.6 + noise(u, v, 32)) * amount;
}

function courses(columns: number, rows: number, joint: number): Shade {
  return (u, v) => {
    const row = Math.floor(v * rows);
    const x = u * columns + (row % 2) / 2;
    if ((x % 1) * SIDE < columns * 1.5 || ((v * rows) % 1) * SIDE < rows * 1.5) return joint;
    return (hash(Math.floor(x) % columns, row) - 0.6) * 0.18;
  };
}

function bump(sign: number): Shade {
  return (u, v) => {
    const [x, y] = [u - 0.5, v - 0.5];
    const reach = Math.max(Math.abs(x), Math.abs(y));
    return reach > 0.22 && reach < 0.32 ? ((x + y) * sign > 0 ? -0.3 : 0.16) : 0;
  };
}

const ROCKS = "Slate Granite Rock Basalt Pebble CrackedLava CorrodedMetal Grass LeafyGrass Ground Mud Marble";
const GRAINS = "Concrete Sand Sandstone Limestone Asphalt Salt Snow Ice Glacier Fabric Carpet Foil Plaster Metal";
const SHADES: [names: string, studs: number, shade: Shade][] = [
  [ROCKS, 10, rough(0.2)],
  [GRAINS, 8, rough(0.09)],
  ["Brick", 4, courses(3, 6, -0.3)],
  ["Cobblestone Pavement CeramicTiles RoofShingles ClayRoofTiles", 6, courses(4, 4, -0.35)],
  ["WoodPlanks", 8, (u, v) => courses(1, 8, -0.4)(u, v) + noise(u, v, 3, 48) * 0.12],
  ["Wood", 6, (u, v) => noise(u, v, 2, 40) * 0.2 - 0.03],
  ["DiamondPlate", 1, (u, v) => (Math.abs(u - 0.5) + Math.abs(v - 0.5) < 0.25 ? 0.2 : -0.05)],
  ["Water", 24, (u, v) => noise(u, v, 6, 16) * 0.12],
  ["Studs Universal", 1, bump(1)],
  ["Inlet", 1, bump(-1)],
  ["Placeholder", 1.5, (u, v) => ((u + v) % 0.5 < 0.1 ? -0.16 : 0.03)],
];

const patterns = new Map<string, Pattern | undefined>();

/** By the name of a material or a surface type. Smooth ones have none. */
export function patternOf(name: string): Pattern | undefined {
  if (patterns.has(name)) return patterns.get(name);
  const [, studs = 0, shade] = SHADES.find(([names]) => names.split(" ").includes(name)) ?? [];
  const canvas =
    shade &&
    Canvas.painted(SIDE, SIDE, (x, y, pixel) => {
      const amount = shade(x / SIDE, y / SIDE);
      const level = amount > 0 ? 0.85 : 0;
      pixel.set(level, level, level, Math.abs(amount));
    });
  patterns.set(name, canvas && { canvas, studs });
  return patterns.get(name);
}
