import { terrainColors } from "../../copying/manifest";
import { serialize } from "../../copying/serialization";
import { stampOf } from "../../pictures/stamps";
import { handler } from "../../runtime/handler";

export default handler("scene_terrain", ({ known }) => {
  const terrain = game.GetService("Workspace").Terrain;
  const voxels = serialize([terrain.CopyRegion(terrain.MaxExtents)]);
  const stamp = stampOf("terrain", voxels);
  const colors: { material: string; color: number[] }[] = [];
  for (const [material, { R, G, B }] of terrainColors(terrain)) colors.push({ material, color: [R, G, B] });
  return { stamp, colors, voxels: known === stamp ? undefined : voxels };
});
