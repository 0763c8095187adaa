import { bytesOfString, type Color3, type StoredString, stringFromBytes } from "../../core/values.js";

/** Names of Enum.Material, by the index that voxels and the MaterialColors blob use. */
// biome-ignore format: a table
export const TERRAIN_MATERIALS: readonly string[] = [
  "Air", "Water", "Grass", "Slate", "Concrete", "Brick", "Sand", "WoodPlanks", "Rock", "Glacier", "Snow", "Sandstone",
  "Mud", "Basalt", "Ground", "CrackedLava", "Asphalt", "Cobblestone", "Ice", "LeafyGrass", "Salt", "Limestone", "Pavement",
];
export const AIR = 0;
export const WATER = 1;

/** From Grass on; Air and Water have no colour here. */
// biome-ignore format: a table
const DEFAULT_COLORS = Buffer.from(
  "000000 000000 6a7f3f 3f7f6b 7f663f 8a563e 8f7e5f 8b6d4f 666c6f 65b0ea c3c7da 895a47 3a2e24 1e1e25 665c3b e89c4a 737b6b 847b5a 81c2e0 73844a c6bdb5 cead94 94948c".replaceAll(" ", ""),
  "hex",
);

/** A blob that is empty, or older than some material, is completed with the defaults. */
function completed(blob: StoredString): Buffer {
  const bytes = bytesOfString(blob);
  return Buffer.concat([bytes, DEFAULT_COLORS.subarray(bytes.length)]);
}

/** Terrain.MaterialColors by material name, with channels from 0 to 255. */
export function decodeMaterialColors(blob: StoredString): Map<string, Color3> {
  const bytes = completed(blob);
  const colors = TERRAIN_MATERIALS.map((name, index): [string, Color3] => [
    name,
    [bytes[index * 3], bytes[index * 3 + 1], bytes[index * 3 + 2]],
  ]);
  return new Map(colors.slice(WATER + 1));
}

/** Lays `colors` over `blob`, which keeps the others and any bytes that we do not know. */
export function encodeMaterialColors(colors: ReadonlyMap<string, Color3>, blob: StoredString = ""): StoredString {
  const bytes = completed(blob);
  for (const [index, name] of TERRAIN_MATERIALS.entries()) {
    const color = colors.get(name);
    if (color && index > WATER) bytes.set(color, index * 3);
  }
  return stringFromBytes(bytes);
}
