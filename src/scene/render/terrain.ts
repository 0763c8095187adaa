import { withPosition } from "../../core/math/cframe.js";
import { colorFromBytes } from "../../core/math/color.js";
import { add, cross, scale, subtract } from "../../core/math/vector.js";
import { type Color3, IDENTITY_CFRAME, type StoredString, type Vector3, valuesEqual } from "../../core/values.js";
import { decodeMaterialColors, TERRAIN_MATERIALS, WATER } from "../../formats/terrain/materials.js";
import { STUDS_PER_VOXEL, VoxelGrid } from "../../formats/terrain/voxel-grid.js";
import { BLOCK, blockCorners, meshBlock, type TerrainTriangle } from "../geometry/terrain-surface.js";
import type { Body } from "./bodies.js";
import { type Mesh, meshOf } from "./meshes.js";
import type { SceneNode } from "./nodes.js";

interface Patch {
  center: Vector3;
  mesh: Mesh;
  isWater: boolean;
}

const HALF_BLOCK = (BLOCK * STUDS_PER_VOXEL) / 2;
const PATCH_RADIUS = (HALF_BLOCK + STUDS_PER_VOXEL) * Math.sqrt(3);

let last: { voxels: StoredString; patches: Patch[] } | undefined;

function smoothMesh(triangles: TerrainTriangle[], center: Vector3): Mesh {
  const { points, faces } = meshOf(
    triangles.map(({ a, b, c }) => [a, b, c]),
    (point) => point,
  );
  const normals = new Float64Array(points.length);
  for (const [index, { a, b, c }] of triangles.entries()) {
    const normal = cross(subtract(b, a), subtract(c, a));
    for (const corner of faces[index]) for (let axis = 0; axis < 3; axis++) normals[corner * 3 + axis] += normal[axis];
  }
  const materials = triangles.map(({ material }) => material);
  return { points: points.map((value, index) => value - center[index % 3]), faces, normals, materials };
}

function patchesOf(voxels: StoredString): Patch[] {
  const grid = VoxelGrid.decode(voxels);
  return blockCorners(grid).flatMap((corner) => {
    const triangles = meshBlock(grid, corner);
    const center = add(scale(corner, STUDS_PER_VOXEL), [HALF_BLOCK, HALF_BLOCK, HALF_BLOCK]);
    return [false, true].flatMap((isWater) => {
      const own = triangles.filter(({ material }) => (material === WATER) === isWater);
      return own.length === 0 ? [] : [{ center, mesh: smoothMesh(own, center), isWater }];
    });
  });
}

/** The surface is kept for as long as the voxels stay the same. */
export function terrainBodies(node: SceneNode, voxels: StoredString, materialColors: StoredString): Body[] {
  if (last === undefined || !valuesEqual(last.voxels, voxels)) last = { voxels, patches: patchesOf(voxels) };
  const colors = decodeMaterialColors(materialColors);
  const color = node.get<Color3>("WaterColor");
  const palette = TERRAIN_MATERIALS.map((name) =>
    colors.has(name) ? colorFromBytes(colors.get(name) as Color3) : color,
  );
  return last.patches.map(({ center, mesh, isWater }) => ({
    node,
    mesh,
    frame: withPosition(IDENTITY_CFRAME, center),
    half: [1, 1, 1],
    radius: PATCH_RADIUS,
    color,
    material: isWater ? "Water" : "Ground",
    opacity: isWater ? 0.92 - 0.45 * node.get<number>("WaterTransparency") : 1,
    castsShadow: !isWater,
    isPlaceholder: false,
    palette,
  }));
}
