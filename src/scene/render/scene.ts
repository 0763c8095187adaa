import { colorToBytes } from "../../core/math/color.js";
import type { StoredString } from "../../core/values.js";
import { parseDocument } from "../../formats/document.js";
import { encodeMaterialColors } from "../../formats/terrain/materials.js";
import type { Body } from "./bodies.js";
import type { Camera } from "./camera.js";
import { nodesOfStore, type SceneNode } from "./nodes.js";
import { terrainBodies } from "./terrain.js";
import { type Chunk, type Layouts, nodesOfChunks } from "./wire.js";

/** A DataModel as the plugin described it. */
export interface SceneData {
  chunks: Chunk[];
  layouts: Layouts;
  /** A TerrainRegion as a model file in base64, and the colours of materials. */
  terrain?: { voxels: string; colors: { material: string; color: number[] }[] };
  /** The indexes of the instances that were asked for. */
  targets: number[];
}

/** An earlier state of the whole place, or of the one instance at `replaces`. */
export interface Earlier {
  file: Uint8Array;
  parent: number;
  replaces?: number;
}

export class Scene {
  readonly targets: SceneNode[];
  readonly #root: SceneNode;
  readonly #liveTerrain: SceneNode | undefined;

  constructor(
    readonly data: SceneData,
    earlier?: Earlier,
  ) {
    const nodes = nodesOfChunks(data.chunks, data.layouts);
    this.#root = nodes[0];
    this.#liveTerrain = this.workspace.child("Terrain");
    this.targets = data.targets.map((index) => nodes[index]);
    if (earlier === undefined) return;
    const parent = nodes[earlier.parent];
    const current = nodes[earlier.replaces ?? -1];
    if (current !== parent) current?.parent?.remove(current);
    for (const top of nodesOfStore(parseDocument(Buffer.from(earlier.file), "place").store).children()) {
      if (parent === this.#root) parent.remove(parent.child(top.className));
      parent.add(top);
    }
  }

  get workspace(): SceneNode {
    return this.#root.child("Workspace") as SceneNode;
  }

  get lighting(): SceneNode {
    return this.#root.child("Lighting") as SceneNode;
  }

  get guis(): SceneNode | undefined {
    return this.#root.child("PlayerGui") ?? this.#root.child("StarterGui");
  }

  /** Targets that are kept outside the Workspace are shown by themselves. */
  get worldRoots(): SceneNode[] {
    const stored = this.targets.filter((target) => target.parent === this.#root && target.className !== "Workspace");
    return stored.length > 0 ? stored : [this.workspace];
  }

  terrainBodies(camera: Camera, aspect: number): Body[] {
    const terrain = this.worldRoots[0].child("Terrain");
    const sent = terrain === this.#liveTerrain ? this.data.terrain : undefined;
    const holder = sent
      ? nodesOfStore(parseDocument(Buffer.from(sent.voxels, "base64"), "model").store).children()[0]
      : terrain;
    if (terrain === undefined || holder === undefined) return [];
    const colors = sent?.colors.map(({ material, color: [r, g, b] }) => [material, colorToBytes([r, g, b])] as const);
    const palette = colors ? encodeMaterialColors(new Map(colors)) : terrain.get<StoredString>("MaterialColors");
    return terrainBodies(
      terrain,
      [holder.get("SmoothGrid"), holder.get("ClusterGridV2") ?? ""],
      palette,
      camera,
      aspect,
    );
  }
}
