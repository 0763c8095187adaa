import type { CFrame, StoredString, Vector3 } from "../../core/values.js";
import { AIR, TERRAIN_MATERIALS, WATER } from "../../formats/terrain/materials.js";
import {
  CHUNK_SIZE,
  fullnessOf,
  materialOf,
  packVoxel,
  type Voxel,
  VoxelGrid,
} from "../../formats/terrain/voxel-grid.js";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import {
  boundsOf,
  coverOfVoxel,
  forEachVoxel,
  mapAxes,
  overlapOf,
  type Shape,
  type VoxelBox,
  volumeOf,
} from "./shapes.js";

export const MAX_EXTENT = 32_000;
export const WHOLE_WORLD: VoxelBox = { min: mapAxes(() => -MAX_EXTENT), max: mapAxes(() => MAX_EXTENT + 1) };
const MAX_FILLED_VOXELS = 2 ** 26;

const decoded = attached<Instance, { blob?: StoredString; grid?: VoxelGrid }>(() => ({}));

export function blobOf({ world, id }: Instance): StoredString {
  return (world.store.get(id, "SmoothGrid") ?? "") as StoredString;
}

/** The voxels of a Terrain or TerrainRegion. They are decoded again after anything else, such as Undo, sets the blob. */
export function gridOf(holder: Instance): VoxelGrid {
  const cache = decoded(holder);
  const blob = blobOf(holder);
  if (cache.grid === undefined || cache.blob !== blob) Object.assign(cache, { blob, grid: VoxelGrid.decode(blob) });
  return cache.grid as VoxelGrid;
}

export function setBlob(holder: Instance, blob: StoredString): void {
  const before = blobOf(holder);
  holder.write("SmoothGrid", blob, "BinaryString");
  // This caches where the old voxels collide; left empty, Studio works it out again.
  if (blobOf(holder) !== before && holder.isA("Terrain")) holder.write("PhysicsGrid", "", "BinaryString");
}

/** Changes voxels as one edit, or not at all if `edit` throws. */
export function editVoxels(holder: Instance, edit: (grid: VoxelGrid) => void): void {
  const grid = gridOf(holder);
  const cache = decoded(holder);
  cache.grid = undefined;
  edit(grid);
  setBlob(holder, grid.encode());
  Object.assign(cache, { blob: blobOf(holder), grid });
}

export function materialIndex(name: string): number {
  const index = TERRAIN_MATERIALS.indexOf(name);
  if (index === -1) throw new Error(`Unsupported terrain material ${name}`);
  return index;
}

/** Occupancy is kept in 256ths, and the least that is not air is one of them. */
export function voxelOf(material: number, occupancy: number, water = 0): Voxel {
  const steps = Math.round(Math.min(occupancy, 1) * 256);
  return steps > 0 ? packVoxel(material, steps - 1, water) : 0;
}

export function solidOf(voxel: Voxel): Voxel {
  return materialOf(voxel) === WATER ? 0 : voxel;
}

/** Visits the voxels in `box` that are not air, at a cost that follows the terrain and not the box. */
export function forEachFilled(
  grid: VoxelGrid,
  box: VoxelBox,
  visit: (x: number, y: number, z: number, voxel: Voxel) => void,
): void {
  for (const min of grid.chunkCorners()) {
    forEachVoxel(overlapOf(box, { min, max: mapAxes((axis) => min[axis] + CHUNK_SIZE) }), (x, y, z) => {
      const voxel = grid.get(x, y, z);
      if (voxel !== 0) visit(x, y, z, voxel);
    });
  }
}

/** Air carves. Any other material takes each voxel that it fills at least as much as what is there. */
export function fillShape(terrain: Instance, shape: Shape, frame: CFrame, materialName: string): void {
  const material = materialIndex(materialName);
  const box = overlapOf(boundsOf(shape, frame), WHOLE_WORLD);
  if (!(volumeOf(box) <= MAX_FILLED_VOXELS)) throw new Error("Extents are too large");
  editVoxels(terrain, (grid) =>
    forEachVoxel(box, (x, y, z) => {
      const cover = coverOfVoxel(shape, frame, x, y, z);
      if (cover === 0) return;
      const old = grid.get(x, y, z);
      if (material !== AIR && cover >= fullnessOf(old)) grid.set(x, y, z, voxelOf(material, cover));
      if (material === AIR && 1 - cover < fullnessOf(old)) grid.set(x, y, z, voxelOf(materialOf(old), 1 - cover));
    }),
  );
}

export function copyVoxels(from: VoxelGrid, box: VoxelBox, to: VoxelGrid, [dx, dy, dz]: Vector3): void {
  forEachFilled(from, box, (x, y, z, voxel) => to.set(x + dx, y + dy, z + dz, voxel));
}
