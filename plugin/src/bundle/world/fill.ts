import type { PluginCalls } from "../../generated/calls";
import { halfExtent, turned, vectorOf } from "../instances/geometry";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import {
  type Box,
  boxAround,
  CHUNK,
  countVoxels,
  MAX_WRITTEN,
  piecesOf,
  readChannels,
  regionOf,
  remember,
  SLAB,
  Terrain,
  VOXEL,
  volumeOf,
  workThrough,
  writeChannels,
} from "./voxels";

export type TerrainRequest = PluginCalls["terrain_edit"]["input"];

interface Shape {
  size: Vector3;
  /** How far outside a point in the shape's own frame is; negative inside. It never overstates. */
  distance: (point: Vector3) => number;
  fillAtOnce: (frame: CFrame, material: Enum.Material) => void;
}

/** Roblox's own fills cannot yield, so larger shapes are written piece by piece. */
const MOST_AT_ONCE = 2 * CHUNK ** 3;

function shapeOf({ shape, size, radius, height }: TerrainRequest): Shape {
  const kind = shape ?? (radius === undefined ? "block" : height === undefined ? "ball" : "cylinder");
  if (kind === "block" || kind === "wedge") {
    if (size?.size() !== 3 || (radius ?? height) !== undefined)
      fail("bad_input", `A ${kind} takes size: [x,y,z], and no radius or height`);
    const sides = vectorOf(size);
    const toBlock = (point: Vector3): number => {
      const { X, Y, Z } = point.Abs().sub(sides.div(2));
      return math.max(X, Y, Z);
    };
    if (kind === "block")
      return {
        size: sides,
        distance: toBlock,
        fillAtOnce: (frame, material) => Terrain.FillBlock(frame, sides, material),
      };
    const slope = new Vector3(0, sides.Z, -sides.Y).Unit;
    return {
      size: sides,
      distance: (point) => math.max(toBlock(point), point.Dot(slope)),
      fillAtOnce: (frame, material) => Terrain.FillWedge(frame, sides, material),
    };
  }
  if (radius === undefined || size !== undefined) fail("bad_input", `A ${kind} takes radius, and no size`);
  if (kind === "ball") {
    return {
      size: Vector3.one.mul(2 * radius),
      distance: (point) => point.Magnitude - radius,
      fillAtOnce: (frame, material) => Terrain.FillBall(frame.Position, radius, material),
    };
  }
  if (height === undefined) fail("bad_input", "A cylinder needs height");
  return {
    size: new Vector3(2 * radius, height, 2 * radius),
    distance: ({ X, Y, Z }) => math.max(math.sqrt(X * X + Z * Z) - radius, math.abs(Y) - height / 2),
    fillAtOnce: (frame, material) => Terrain.FillCylinder(frame, height, radius, material),
  };
}

function fillPiece(piece: Box, distanceAt: (cell: Vector3) => number, material: Enum.Material, call: Call): void {
  const [first, last] = [piece.min, piece.max.sub(Vector3.one)];
  if (distanceAt(first.Lerp(last, 0.5)) > (last.sub(first).Magnitude / 2 + 1) * VOXEL) return;
  // Every shape is convex, so it holds a piece whose corners it holds.
  const corners = { min: Vector3.zero, max: Vector3.one.mul(2) };
  if (
    countVoxels(corners, (x, y, z) => distanceAt(first.add(last.sub(first).mul(new Vector3(x, y, z)))) > -VOXEL / 2) ===
    0
  ) {
    remember(piece, call);
    Terrain.FillRegion(regionOf(piece), VOXEL, material);
    return;
  }
  const channels = readChannels(piece);
  const { SolidMaterial: materials, SolidOccupancy: solid, LiquidOccupancy: liquid } = channels;
  const [isAir, isWater] = [material === Enum.Material.Air, material === Enum.Material.Water];
  const covered = countVoxels(piece, (x, y, z) => {
    const cover = math.min(0.5 - distanceAt(first.add(new Vector3(x, y, z))) / VOXEL, 1);
    if (cover <= 0) return false;
    if (isAir || isWater) {
      solid[x][y][z] = math.min(solid[x][y][z], 1 - cover);
      liquid[x][y][z] = isAir ? math.min(liquid[x][y][z], 1 - cover) : math.max(liquid[x][y][z], cover);
    } else if (cover >= solid[x][y][z]) {
      materials[x][y][z] = material;
      solid[x][y][z] = cover;
    }
    return true;
  });
  if (covered > 0) writeChannels(piece, channels, call);
}

/** Studio's fills feather into the voxels next to the shape. */
function rememberAround({ min, max }: Box, call: Call): void {
  remember({ min: min.sub(Vector3.one.mul(2)), max: max.add(Vector3.one.mul(2)) }, call);
}

/** Air carves. Returns the voxels around the shape. */
export function fill(request: TerrainRequest, material: Enum.Material, call: Call): Box {
  const { size, distance, fillAtOnce } = shapeOf(request);
  const frame = turned(new CFrame(vectorOf(request.center ?? [0, 0, 0])), request.rotation ?? [0, 0, 0]);

  const box = boxAround(frame.Position, halfExtent(frame, size).mul(2), MAX_WRITTEN);
  if (volumeOf(box) <= MOST_AT_ONCE) {
    rememberAround(box, call);
    fillAtOnce(frame, material);
    return box;
  }
  if (request.size && request.shape !== "wedge" && frame.Rotation === CFrame.identity) {
    // Cuts along the grid leave no seams, so Roblox can fill each piece itself.
    const [low, high] = [frame.Position.sub(size.div(2)), frame.Position.add(size.div(2))];
    workThrough(piecesOf(box, Vector3.one.mul(CHUNK)), call, (piece) => {
      const [from, to] = [piece.min.mul(VOXEL).Max(low), piece.max.mul(VOXEL).Min(high)];
      rememberAround(piece, call);
      Terrain.FillBlock(new CFrame(from.Lerp(to, 0.5)), to.sub(from), material);
    });
    return box;
  }
  const { XVector, YVector, ZVector } = frame.Inverse();
  const origin = frame.PointToObjectSpace(Vector3.one.mul(VOXEL / 2));
  const distanceAt = ({ X, Y, Z }: Vector3): number =>
    distance(XVector.mul(X).add(YVector.mul(Y)).add(ZVector.mul(Z)).mul(VOXEL).add(origin));
  workThrough(piecesOf(box, SLAB), call, (piece) => fillPiece(piece, distanceAt, material, call));
  return box;
}
