import { pointToObject, withPosition } from "../../core/math/cframe.js";
import { colorFromBytes } from "../../core/math/color.js";
import { add, magnitude, mapComponents } from "../../core/math/vector.js";
import { type Color3, IDENTITY_CFRAME, type StoredString, type Vector3, valuesEqual } from "../../core/values.js";
import { BlockTerrain } from "../../formats/terrain/block-terrain.js";
import { decodeMaterialColors, TERRAIN_MATERIALS, WATER } from "../../formats/terrain/materials.js";
import { STUDS_PER_VOXEL, VoxelGrid, type VoxelSource } from "../../formats/terrain/voxel-grid.js";
import { BLOCK, blockCorners, meshBlock, type TerrainTriangle } from "../geometry/terrain-surface.js";
import type { Body } from "./bodies.js";
import { type Camera, focalLength } from "./camera.js";
import type { Mesh } from "./meshes.js";
import type { SceneNode } from "./nodes.js";

/** The stored forms of smooth terrain, and of the block terrain of very old files. */
export type TerrainBlobs = [smooth: StoredString, blocks: StoredString];

/** A block of 16 cells each way, where a cell is `step` voxels wide and one high, so that thin ground stays. */
interface Patch {
  readonly step: number;
  /** In cells. */
  readonly corner: Vector3;
  readonly center: Vector3;
  readonly half: Vector3;
  readonly finer: Patch[];
  /** Of the ground, then of the water. */
  meshes?: Mesh[];
}

const STEPS = [1, 2, 4, 8];
/** A patch is split when the camera is within this many of its widths. */
const DETAIL = 0.8;
/** Terrain of no more blocks than this is always drawn in full detail. */
const FEW_BLOCKS = 256;

function patchTree(corners: Vector3[]): Patch[] {
  let level: Pick<Patch, "corner">[] = corners.map((corner) => ({ corner }));
  for (const step of corners.length > FEW_BLOCKS ? STEPS : [1]) {
    const patches = new Map<string, Patch>();
    const half = mapComponents<Vector3>([step, 1, step], (voxels) => (voxels * BLOCK * STUDS_PER_VOXEL) / 2);
    for (const finer of level) {
      const corner = mapComponents(finer.corner, (cells, axis) =>
        axis === 1 || step === 1 ? cells : Math.floor(cells / BLOCK / 2) * BLOCK,
      );
      const center = mapComponents(corner, (cells, axis) => ((cells / BLOCK) * 2 + 1) * half[axis]);
      const patch = patches.get(corner.join()) ?? { step, corner, center, half, finer: [] };
      patches.set(corner.join(), patch);
      if (step > 1) patch.finer.push(finer as Patch);
    }
    level = [...patches.values()];
  }
  return level as Patch[];
}

/** Skirts hang from the rim of a coarse patch, and hide the gap to a finer neighbour. */
function smoothMesh(triangles: TerrainTriangle[], { step, center, half }: Patch): Mesh {
  const indexes = new Map<Vector3, number>();
  const [points, normals, materials]: number[][] = [[], [], []];
  const indexOf = (point: Vector3): number => {
    const index =
      indexes.get(point) ??
      points.push(point[0] * step - center[0], point[1] - center[1], point[2] * step - center[2]) / 3 - 1;
    if (normals.length < points.length) normals.push(0, 1e-9, 0);
    indexes.set(point, index);
    return index;
  };
  const faces = triangles.map(({ a, b, c, material }) => {
    const [ux, uy, uz, vx, vy, vz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2], c[0] - a[0], c[1] - a[1], c[2] - a[2]];
    const face = [indexOf(a), indexOf(b), indexOf(c)];
    for (const corner of face) {
      normals[corner * 3] += uy * vz - uz * vy;
      normals[corner * 3 + 1] += (uz * vx - ux * vz) * step;
      normals[corner * 3 + 2] += ux * vy - uy * vx;
    }
    materials.push(material);
    return face;
  });
  const rim = half[0] - step * STUDS_PER_VOXEL * 0.4;
  const isOnRim = (corner: number, axis: number): boolean =>
    Math.abs(points[corner * 3 + axis]) > rim && normals[corner * 3 + 1] > 0;
  const lowered = (corner: number): number => {
    normals.push(...normals.slice(corner * 3, corner * 3 + 3));
    return (
      points.push(...add(points.slice(corner * 3, corner * 3 + 3) as unknown as Vector3, [0, -step * 3, 0])) / 3 - 1
    );
  };
  for (let face = 0; step > 1 && face < triangles.length && materials[face] !== WATER; face++) {
    for (let edge = 0; edge < 3; edge++) {
      const [from, to] = [faces[face][edge], faces[face][(edge + 1) % 3]];
      if (!(isOnRim(from, 0) && isOnRim(to, 0)) && !(isOnRim(from, 2) && isOnRim(to, 2))) continue;
      faces.push([to, from, lowered(from), lowered(to)]);
      materials.push(materials[face]);
    }
  }
  return { points: Float64Array.from(points), faces, normals: Float64Array.from(normals), materials };
}

/** The surface of some voxels, made as it comes into view and coarser far away. */
class TerrainPatches {
  readonly #source: VoxelSource;
  readonly #roots: Patch[];

  constructor(readonly blobs: TerrainBlobs) {
    const smooth = VoxelGrid.decode(blobs[0]);
    this.#source = blobs[1].length > 0 ? new BlockTerrain(blobs[1]).under(smooth) : smooth;
    this.#roots = patchTree(blockCorners(this.#source));
  }

  /** With those just outside the view, for their shadows. */
  seenBy(camera: Camera, aspect: number, patches: Patch[] = this.#roots): Patch[] {
    return patches.flatMap((patch) => {
      const [x, y, z] = pointToObject(camera.frame, patch.center);
      const radius = magnitude(patch.half);
      const reach = (radius - z) / focalLength(camera, 2);
      if (reach < 0 || Math.abs(x) - radius > reach * aspect || Math.abs(y) - radius > reach) return [];
      const gap = mapComponents(patch.center, (at, axis) =>
        Math.max(0, Math.abs(at - camera.frame[axis]) - patch.half[axis]),
      );
      const isNear = patch.step > 1 && magnitude(gap) < patch.half[0] * 2 * DETAIL;
      return isNear ? this.seenBy(camera, aspect, patch.finer) : [patch];
    });
  }

  meshesOf(patch: Patch): Mesh[] {
    if (patch.meshes) return patch.meshes;
    const triangles = meshBlock(this.#source, patch.corner, patch.step);
    const ofKind = (isWater: boolean): TerrainTriangle[] =>
      triangles.filter(({ material }) => (material === WATER) === isWater);
    patch.meshes = [smoothMesh(ofKind(false), patch), smoothMesh(ofKind(true), patch)];
    return patch.meshes;
  }
}

let last: TerrainPatches | undefined;

/** The surface is kept for as long as the voxels stay the same. */
export function surfaceSeenBy(blobs: TerrainBlobs, camera: Camera, aspect: number): { patch: Patch; meshes: Mesh[] }[] {
  const patches = last && valuesEqual(last.blobs, blobs) ? last : new TerrainPatches(blobs);
  last = patches;
  return patches.seenBy(camera, aspect).map((patch) => ({ patch, meshes: patches.meshesOf(patch) }));
}

export function terrainBodies(
  node: SceneNode,
  blobs: TerrainBlobs,
  materialColors: StoredString,
  camera: Camera,
  aspect: number,
): Body[] {
  const colors = decodeMaterialColors(materialColors);
  const color = node.get<Color3>("WaterColor");
  const palette = TERRAIN_MATERIALS.map((name) =>
    colors.has(name) ? colorFromBytes(colors.get(name) as Color3) : color,
  );
  const bodies = surfaceSeenBy(blobs, camera, aspect).flatMap(({ patch, meshes }) =>
    meshes.map(
      (mesh, isWater): Body => ({
        node,
        mesh,
        frame: withPosition(IDENTITY_CFRAME, patch.center),
        half: [1, 1, 1],
        radius: magnitude(patch.half) * 1.15,
        color,
        material: isWater ? "Water" : "Ground",
        opacity: isWater ? 0.92 - 0.45 * node.get<number>("WaterTransparency") : 1,
        castsShadow: !isWater,
        isPlaceholder: false,
        palette,
      }),
    ),
  );
  return bodies.filter(({ mesh }) => mesh.faces.length > 0);
}
