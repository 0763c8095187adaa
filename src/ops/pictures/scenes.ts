import { LRUCache } from "lru-cache";
import type { SceneData, TerrainData } from "../../scene/render/scene.js";
import type { Chunk } from "../../scene/render/wire.js";
import type { Place } from "../context.js";
import { sceneRead, sceneTerrain } from "./calls.js";

export interface SceneReading {
  scene: SceneData;
  listing: number;
  located: number[];
}

// What each DataModel last sent, by its stamps.
const lastChunks = new LRUCache<string, Map<string, Chunk>>({ max: 6 });
const lastTerrain = new LRUCache<string, { stamp: string; voxels: string }>({ max: 3 });

export async function readTerrain(place: Place): Promise<TerrainData> {
  const known = lastTerrain.get(place.label.id);
  const { stamp, colors, voxels = known?.voxels as string } = await place.call(sceneTerrain, { known: known?.stamp });
  lastTerrain.set(place.label.id, { stamp, voxels });
  return { voxels, colors };
}

export async function readScene(
  place: Place,
  world: boolean,
  targets: string[] = [],
  located: string[] = [],
): Promise<SceneReading> {
  const key = `${place.label.id} ${world}`;
  const known = lastChunks.get(key) ?? new Map<string, Chunk>();
  const read = await place.call(sceneRead, { world, targets, located, known: [...known.keys()] });
  const chunks = new Map(read.chunks.map(({ stamp, chunk }) => [stamp, chunk ?? (known.get(stamp) as Chunk)]));
  lastChunks.set(key, chunks);
  return {
    scene: { chunks: [...chunks.values()], layouts: read.layouts, targets: read.targets },
    listing: read.listing,
    located: read.located,
  };
}
