import type { TerrainRequest } from "./fill";

/** Smooth noise from about -1 to 1, with features `studs` wide and `octaves` levels of finer detail. */
export type Noise = (x: number, z: number, studs: number, octaves: number) => number;

export interface Biome {
  /** The default rise from the lowest ground to the highest. */
  height: number;
  /** The default water level, as a share of the height. */
  water?: number;
  under: Enum.Material;
  shore: Enum.Material;
  /** From 0 to 1. `edge` is 0 in the middle of the area and 1 at the middle of its sides. */
  level: (noise: Noise, x: number, z: number, edge: number) => number;
  /** `slope` is rise over run, and `patch` is noise. */
  cover: (level: number, slope: number, patch: number) => Enum.Material;
}

const { Glacier, Grass, Ground, LeafyGrass, Rock, Sand, Sandstone, Snow } = Enum.Material;

export function noiseOf(seed: number): Noise {
  const random = new Random(seed);
  // math.noise repeats every 256 units, and is 0 at whole ones.
  const [east, south, layer] = [random.NextNumber(0, 256), random.NextNumber(0, 256), random.NextNumber(0, 256)];
  return (x, z, studs, octaves) => {
    let sum = 0;
    let weight = 1;
    let width = studs;
    for (const octave of $range(1, octaves)) {
      sum += weight * math.noise(x / width + east, z / width + south, layer + octave * 7.3 + studs);
      weight *= 0.45;
      width /= 2.03;
    }
    return sum * 1.3;
  };
}

function ease(from: number, to: number, value: number): number {
  const t = math.clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

function meadow(_level: number, slope: number, patch: number): Enum.Material {
  if (slope > 0.95) return Rock;
  if (slope > 0.8) return Ground;
  return patch > 0.35 ? LeafyGrass : Grass;
}

function peaks(noise: Noise, x: number, z: number): number {
  const ridge = 1 - math.min(math.abs(noise(x, z, 360, 2)), 1);
  const range = ease(-0.7, 0.4, noise(x, z, 400, 1));
  return 0.08 + ridge * ridge * (0.3 + 0.5 * range) + 0.09 * noise(x, z, 110, 3) * (0.4 + range);
}

const rolling =
  (studs: number): Biome["level"] =>
  (noise, x, z) =>
    0.5 + 0.5 * math.tanh(1.3 * noise(x, z, studs, 4));

export const BIOMES: Record<NonNullable<TerrainRequest["biome"]>, Biome> = {
  hills: { height: 64, under: Ground, shore: Sand, level: rolling(240), cover: meadow },
  plains: { height: 16, under: Ground, shore: Sand, level: rolling(320), cover: meadow },
  mountains: {
    height: 200,
    under: Rock,
    shore: Ground,
    level: peaks,
    cover: (level, slope, patch) => {
      const altitude = level + 0.08 * patch;
      if (altitude > 0.62 && slope < 1.7) return Snow;
      if (altitude > 0.45 || slope > 0.9) return Rock;
      return meadow(level, slope, patch);
    },
  },
  desert: {
    height: 56,
    under: Sandstone,
    shore: Sand,
    level: (noise, x, z) => {
      const dunes = 1 - math.min(math.abs(noise(x + 0.4 * z, z * 0.4, 110, 1)), 1);
      return 0.12 + 0.22 * dunes * dunes + 0.1 * noise(x, z, 400, 1) + 0.55 * ease(0.45, 0.6, noise(x, z, 280, 3));
    },
    cover: (level, slope) => (slope > 0.7 || level > 0.6 ? Sandstone : Sand),
  },
  snow: {
    height: 96,
    under: Rock,
    shore: Glacier,
    level: rolling(280),
    cover: (level, slope, patch) => (slope > 0.9 ? Rock : level + 0.1 * patch < 0.2 ? Glacier : Snow),
  },
  island: {
    height: 80,
    water: 0.2,
    under: Rock,
    shore: Sand,
    level: (noise, x, z, edge) => {
      const inland = 0.86 - edge * (1.12 + 0.3 * noise(x, z, 220, 3));
      // The sea floor, then a shelf for the beach, then hills.
      const hills = ease(0.12, 0.7, inland) * (0.45 + 0.3 * noise(x, z, 170, 4));
      return 0.02 + 0.23 * ease(-0.18, 0.12, math.min(inland, 0.9 - edge)) + hills;
    },
    cover: meadow,
  },
};
