import type { CFrame, Vector3 } from "../../core/values.js";
import { STUDS_PER_VOXEL } from "../../formats/terrain/voxel-grid.js";

/** A solid in its own frame, which is centred on it. */
export interface Shape {
  size: Vector3;
  /** Roughly how much of a voxel with this centre lies inside, from 0 to 1. Exact for boxes along the grid. */
  cover(x: number, y: number, z: number): number;
}

/** Voxels from `min` up to, but not including, `max`. */
export interface VoxelBox {
  min: Vector3;
  max: Vector3;
}

const HALF_VOXEL = STUDS_PER_VOXEL / 2;

/** The share of a voxel, centred `offset` from the middle of a slab, that lies in the slab. */
function inSlab(offset: number, thickness: number): number {
  const overlap = Math.min(offset + HALF_VOXEL, thickness / 2) - Math.max(offset - HALF_VOXEL, -thickness / 2);
  return Math.max(overlap, 0) / STUDS_PER_VOXEL;
}

export function block(size: Vector3): Shape {
  return { size, cover: (x, y, z) => inSlab(x, size[0]) * inSlab(y, size[1]) * inSlab(z, size[2]) };
}

export function ball(radius: number): Shape {
  const across = radius * 2;
  return { size: [across, across, across], cover: (x, y, z) => inSlab(Math.sqrt(x * x + y * y + z * z), across) };
}

/** Its axis is Y. */
export function cylinder(height: number, radius: number): Shape {
  const across = radius * 2;
  return { size: [across, height, across], cover: (x, y, z) => inSlab(Math.hypot(x, z), across) * inSlab(y, height) };
}

/** As a WedgePart: it rises from the front (-Z) to the back. */
export function wedge(size: Vector3): Shape {
  const [, height, depth] = size;
  const slope = Math.hypot(height, depth);
  const { cover } = block(size);
  const underSlope = (y: number, z: number): number => 0.5 - (y * depth - z * height) / slope / STUDS_PER_VOXEL;
  return { size, cover: (x, y, z) => Math.max(0, Math.min(cover(x, y, z), underSlope(y, z))) };
}

export function mapAxes(valueOn: (axis: number) => number): Vector3 {
  return [valueOn(0), valueOn(1), valueOn(2)];
}

/** The voxels that a shape can touch. */
export function boundsOf({ size }: Shape, frame: CFrame): VoxelBox {
  const reach = mapAxes(
    (axis) => size.reduce((sum, side, along) => sum + Math.abs(frame[3 + axis * 3 + along]) * side, 0) / 2,
  );
  return {
    min: mapAxes((axis) => Math.floor((frame[axis] - reach[axis]) / STUDS_PER_VOXEL)),
    max: mapAxes((axis) => Math.ceil((frame[axis] + reach[axis]) / STUDS_PER_VOXEL)),
  };
}

export function coverOfVoxel(shape: Shape, frame: CFrame, x: number, y: number, z: number): number {
  const dx = x * STUDS_PER_VOXEL + HALF_VOXEL - frame[0];
  const dy = y * STUDS_PER_VOXEL + HALF_VOXEL - frame[1];
  const dz = z * STUDS_PER_VOXEL + HALF_VOXEL - frame[2];
  return shape.cover(
    frame[3] * dx + frame[6] * dy + frame[9] * dz,
    frame[4] * dx + frame[7] * dy + frame[10] * dz,
    frame[5] * dx + frame[8] * dy + frame[11] * dz,
  );
}

export function sizeOf({ min, max }: VoxelBox): Vector3 {
  return mapAxes((axis) => Math.max(max[axis] - min[axis], 0));
}

export function volumeOf(box: VoxelBox): number {
  return sizeOf(box).reduce((volume, side) => volume * side);
}

export function overlapOf(a: VoxelBox, b: VoxelBox): VoxelBox {
  return {
    min: mapAxes((axis) => Math.max(a.min[axis], b.min[axis])),
    max: mapAxes((axis) => Math.min(a.max[axis], b.max[axis])),
  };
}

/** In the order in which chunks store them. */
export function forEachVoxel({ min, max }: VoxelBox, visit: (x: number, y: number, z: number) => void): void {
  for (let y = min[1]; y < max[1]; y++) {
    for (let z = min[2]; z < max[2]; z++) {
      for (let x = min[0]; x < max[0]; x++) visit(x, y, z);
    }
  }
}
