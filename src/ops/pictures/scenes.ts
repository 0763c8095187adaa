import { LRUCache } from "lru-cache";
import type { SceneData } from "../../scene/render/scene.js";
import type { Chunk } from "../../scene/render/wire.js";
import type { Place } from "../context.js";
import { sceneRead } from "./calls.js";

export interface SceneReading {
  scene: SceneData;
  listing: number;
  located: number[];
}

/** For each DataModel, the pieces of its last scene by their stamps. */
const lastPieces = new LRUCache<string, Map<string, Chunk | string>>({ max: 6 });

export async function readScene(
  place: Place,
  world: boolean,
  targets: string[] = [],
  located: string[] = [],
): Promise<SceneReading> {
  const key = `${place.label.id} ${world}`;
  const known = lastPieces.get(key) ?? new Map<string, Chunk | string>();
  const read = await place.call(sceneRead, { world, targets, located, known: [...known.keys()] });
  const pieces = new Map<string, Chunk | string>();
  const keep = <Piece extends Chunk | string>(stamp: string, sent: Piece | undefined): Piece => {
    const piece = sent ?? (known.get(stamp) as Piece);
    pieces.set(stamp, piece);
    return piece;
  };
  const chunks = read.chunks.map(({ stamp, chunk }) => keep(stamp, chunk));
  const terrain = read.terrain && {
    colors: read.terrain.colors,
    voxels: keep(read.terrain.stamp, read.terrain.voxels),
  };
  lastPieces.set(key, pieces);
  return {
    scene: { chunks, terrain, layouts: read.layouts, targets: read.targets },
    listing: read.listing,
    located: read.located,
  };
}
