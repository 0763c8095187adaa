import { vectorOf } from "../instances/geometry";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import type { TerrainRequest } from "./fill";
import { type Share, Span, Tally } from "./tally";
import {
  type Box,
  boxAround,
  countVoxels,
  MAX_READ,
  piecesOf,
  readChannels,
  SLAB,
  VOXEL,
  workThrough,
  writeChannels,
} from "./voxels";

const { Air, Water } = Enum.Material;
/** The height of a box that is given as [x,z]. */
const OPEN_HEIGHT = 512;
/** Less than this would leave a film over the ground with each pass. */
const LEAST_OCCUPANCY = 0.05;
const AXES = [Vector3.yAxis, Vector3.xAxis, Vector3.zAxis];
const NEIGHBOURS = [...AXES.map((axis) => axis.mul(-1)), ...AXES];

/** A box, or the ball inside one. */
export interface Brush {
  box: Box;
  holds: (piece: Box, x: number, y: number, z: number) => boolean;
}

export function brushOf({ action, center, size, radius }: TerrainRequest): Brush {
  if ((size === undefined) === (radius === undefined)) fail("bad_input", `${action} needs either size or radius`);
  const middle = vectorOf(center ?? [0, 0, 0]);
  if (size !== undefined) {
    const sides = size.size() === 3 ? vectorOf(size) : new Vector3(size[0], OPEN_HEIGHT, size[1]);
    return { box: boxAround(middle, sides, MAX_READ), holds: () => true };
  }
  const reach = radius as number;
  return {
    box: boxAround(middle, Vector3.one.mul(2 * reach), MAX_READ),
    holds: ({ min }, x, y, z) =>
      min
        .add(new Vector3(x + 0.5, y + 0.5, z + 0.5))
        .mul(VOXEL)
        .sub(middle).Magnitude <= reach,
  };
}

export function survey({ box, holds }: Brush, call: Call): { voxels: number; materials: Share[]; heights?: number[] } {
  const counts = new Map<Enum.Material, number>();
  const tops = new Map<number, number>();
  const depth = box.max.Z - box.min.Z;
  workThrough(piecesOf(box, SLAB), call, (piece) => {
    const { SolidMaterial: materials, SolidOccupancy: solid, LiquidOccupancy: liquid } = readChannels(piece);
    const { X, Y, Z } = piece.min;
    countVoxels(piece, (x, y, z) => {
      const isSolid = solid[x][y][z] > 0;
      if (!(isSolid || liquid[x][y][z] > 0) || !holds(piece, x, y, z)) return false;
      const material = isSolid ? materials[x][y][z] : Water;
      counts.set(material, (counts.get(material) ?? 0) + 1);
      // Each column is visited from the bottom up.
      if (isSolid) tops.set((X + x) * depth + Z + z, (Y + y + 0.5 + solid[x][y][z]) * VOXEL);
      return true;
    });
  });
  const [tally, span] = [new Tally(), new Span()];
  for (const [material, count] of counts) tally.add(material.Name, count);
  for (const [, top] of tops) span.add(top);
  return { voxels: tally.total, materials: tally.shares(), heights: span.listed() };
}

/** Returns how many voxels changed. */
export function replace({ box, holds }: Brush, from: Enum.Material, to: Enum.Material, call: Call): number {
  let total = 0;
  const [wasSolid, becomesSolid] = [from !== Air && from !== Water, to !== Air && to !== Water];
  workThrough(from === to ? [] : piecesOf(box, SLAB), call, (piece) => {
    const channels = readChannels(piece);
    const { SolidMaterial: materials, SolidOccupancy: solid, LiquidOccupancy: liquid } = channels;
    const changed = countVoxels(piece, (x, y, z) => {
      const [ground, water] = [solid[x][y][z], liquid[x][y][z]];
      const matches = wasSolid ? materials[x][y][z] === from : water > 0 === (from === Water) && ground < 1;
      // Air and water share voxels with ground, which a new solid must not paint over.
      if (!matches || (!wasSolid && becomesSolid && ground > 0) || !holds(piece, x, y, z)) return false;
      const amount = wasSolid ? ground : from === Water ? water : 1;
      if (wasSolid || becomesSolid) {
        materials[x][y][z] = becomesSolid ? to : Air;
        solid[x][y][z] = becomesSolid ? amount : 0;
      }
      if (to === Water) liquid[x][y][z] = math.max(amount, water);
      else if (from === Water) liquid[x][y][z] = 0;
      return true;
    });
    if (changed > 0) writeChannels(piece, channels, call);
    total += changed;
  });
  return total;
}

/** One pass that moves each voxel to the mean of itself and its neighbours. Returns how many changed. */
export function smooth({ box, holds }: Brush, call: Call): number {
  let total = 0;
  workThrough(piecesOf(box, SLAB), call, (piece) => {
    const around = readChannels({ min: piece.min.sub(Vector3.one), max: piece.max.add(Vector3.one) });
    const before = around.SolidOccupancy;
    const edits: [number, number, number, number, Enum.Material][] = [];
    countVoxels(piece, (x, y, z) => {
      const [own, row] = [before[x + 1][y + 1][z + 1], before[x + 1][y + 1]];
      const beside = before[x][y + 1][z + 1] + before[x + 2][y + 1][z + 1] + row[z] + row[z + 2];
      // Only sideways, so that level ground stays where it is.
      const mean = (own + beside) / 5;
      const wanted = mean < LEAST_OCCUPANCY ? 0 : mean;
      if (math.abs(mean - own) < 1 / 256 || wanted === own || !holds(piece, x, y, z)) return false;
      let material = around.SolidMaterial[x + 1][y + 1][z + 1];
      for (const { X, Y, Z } of NEIGHBOURS) {
        if (material === Air) material = around.SolidMaterial[x + 1 + X][y + 1 + Y][z + 1 + Z];
      }
      edits.push([x, y, z, wanted, material]);
      return true;
    });
    if (edits.isEmpty()) return;
    call.pace();
    const channels = readChannels(piece);
    for (const [x, y, z, occupancy, material] of edits) {
      channels.SolidOccupancy[x][y][z] = occupancy;
      channels.SolidMaterial[x][y][z] = occupancy > 0 ? material : Air;
    }
    writeChannels(piece, channels, call);
    total += edits.size();
  });
  return total;
}
