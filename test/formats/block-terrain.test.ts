import { describe, expect, it } from "vitest";
import { BlockTerrain } from "../../src/formats/terrain/block-terrain.js";
import { TERRAIN_MATERIALS } from "../../src/formats/terrain/materials.js";
import { materialOf, packVoxel, VoxelGrid } from "../../src/formats/terrain/voxel-grid.js";

const EMPTY_CHUNK = "28ff4000 11ff4000";
/** Its second cell is a block of sand. */
const FIRST_CHUNK = "2801 0001 28ff3ffe 02ff4000";
const blobOf = (chunks: string[]) => Buffer.from(chunks.join("").replaceAll(" ", ""), "hex");

describe("block terrain", () => {
  const terrain = new BlockTerrain(blobOf([FIRST_CHUNK, ...Array(1023).fill(EMPTY_CHUNK)]));

  it("reads cells from the lowest corner of the world", () => {
    const materials = [-257, -256, -255, -254].map((x) => TERRAIN_MATERIALS[materialOf(terrain.get(x, 0, -256))]);
    expect(materials).toEqual(["Air", "Air", "Sand", "Air"]);
  });

  it("stays under smooth terrain that is added later", () => {
    const smooth = new VoxelGrid();
    smooth.set(0, 100, 0, packVoxel(2, 255));
    const both = terrain.under(smooth);
    expect([both.get(0, 100, 0), both.get(-255, 0, -256)]).not.toContain(0);
    expect(both.chunkCorners()).toContainEqual([0, 96, 0]);
  });

  it("refuses a blob that is cut short", () => {
    expect(() => new BlockTerrain(blobOf([EMPTY_CHUNK]))).toThrow("ClusterGridV2");
  });
});
