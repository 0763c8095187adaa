import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Canvas } from "./canvas.js";
import { decodeImage } from "./codecs.js";
import type { SceneNode } from "./nodes.js";

const SIDE = 96;

function drawn(alphaAt: (u: number, v: number) => number, level: number): Canvas {
  return Canvas.painted(SIDE, SIDE, (x, y, pixel) => pixel.set(level, level, level, alphaAt(x / SIDE, y / SIDE)));
}

const fromEdge = (u: number, v: number): number => Math.min(u, v, 1 - u, 1 - v);

function crossedBox(u: number, v: number): number {
  return Math.min(fromEdge(u, v), Math.abs(u - v), Math.abs(u + v - 1)) < 0.02 ? 0.8 : 0.25;
}

function smile(u: number, v: number): number {
  const isEye = Math.hypot((Math.abs(u - 0.5) - 0.12) * 1.7, v - 0.36) < 0.075;
  return Number(isEye || (v > 0.6 && Math.abs(Math.hypot(u - 0.5, v - 0.5) - 0.24) < 0.025));
}

/** The pictures of assets, and a count of what had to be drawn without its asset. */
export class Images {
  readonly missingImages = new Set<unknown>();
  readonly missingMeshes = new Set<SceneNode>();
  readonly #known = new Map<string, Canvas | undefined>();

  /** `folder` holds PNG and JPEG files that are named by their asset ids. */
  constructor(readonly folder: string) {}

  find(uri: string): Canvas | undefined {
    return this.#remember(uri, () => {
      if (/^rbxasset:\/\/textures[\\/]face\.png$/i.test(uri)) return drawn(smile, 0);
      const id = /(?:^rbxassetid:\/\/|[?&]id=)(\d+)/i.exec(uri)?.[1];
      try {
        return id === undefined ? undefined : decodeImage(readFileSync(join(this.folder, id)));
      } catch {
        return undefined;
      }
    });
  }

  /** A crossed box, or for tiles their outline. */
  placeholder(isTiled: boolean): Canvas {
    const draw = (): Canvas => drawn(isTiled ? (u, v) => (fromEdge(u, v) < 0.012 ? 0.9 : 0.1) : crossedBox, 0.85);
    return this.#remember(` ${isTiled}`, draw) as Canvas;
  }

  #remember(key: string, make: () => Canvas | undefined): Canvas | undefined {
    if (!this.#known.has(key)) this.#known.set(key, make());
    return this.#known.get(key);
  }
}
