import { add, scale } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import { type Bounds, centreOf, intersects, reachOf } from "./bounds.js";
import { BoundsTree, type Sweep } from "./bounds-tree.js";
import { sweep } from "./convex.js";
import type { RayHit, Solid } from "./solid.js";
import type { TerrainSurface, TerrainTriangle } from "./terrain-surface.js";
import type { Triangle } from "./triangle.js";

export interface SceneryFilter<T> {
  item(item: T): boolean;
  /** Gets an index of TERRAIN_MATERIALS. */
  terrain(material: number): boolean;
}

/** Has either `item` or `triangle`. */
export interface Hit<T> extends RayHit {
  point: Vector3;
  item: T | undefined;
  triangle: TerrainTriangle | undefined;
}

type Test = (target: Solid | Triangle, length: number) => (RayHit & { point?: Vector3 }) | undefined;

/** Solids and terrain, to cast rays and shapes through. Directions have length 1. */
export class Scenery<T extends { solid: Solid }> {
  readonly items: BoundsTree<T>;
  terrain: TerrainSurface | undefined;

  constructor(items: readonly T[]) {
    this.items = new BoundsTree(items, ({ solid }) => solid.bounds);
  }

  /** The items whose own bounds reach into these. */
  within(bounds: Bounds): T[] {
    return this.items.within(bounds).filter(({ solid }) => intersects(solid.bounds, bounds));
  }

  raycast(origin: Vector3, direction: Vector3, length: number, filter: SceneryFilter<T>): Hit<T> | undefined {
    return this.#first({ origin, direction, length }, filter, (target, left) =>
      target.raycast(origin, direction, left),
    );
  }

  shapecast(moving: Solid, direction: Vector3, length: number, filter: SceneryFilter<T>): Hit<T> | undefined {
    const path = { origin: centreOf(moving.bounds), direction, length, reach: reachOf(moving.bounds) };
    return this.#first(path, filter, (target, left) => sweep(moving, target, direction, left));
  }

  #first(path: Sweep, filter: SceneryFilter<T>, test: Test): Hit<T> | undefined {
    let first: Hit<T> | undefined;
    let { length } = path;
    const attempt = (target: Solid | Triangle, item?: T, triangle?: TerrainTriangle): number => {
      const hit = test(target, length);
      if (hit === undefined || (item && !filter.item(item))) return length;
      length = hit.distance;
      const point = hit.point ?? add(path.origin, scale(path.direction, length));
      first = { distance: length, normal: hit.normal, point, item, triangle };
      return length;
    };
    this.items.along(path, (item) => attempt(item.solid, item));
    this.terrain?.along({ ...path, length }, (triangle) =>
      filter.terrain(triangle.material) ? attempt(triangle, undefined, triangle) : length,
    );
    return first;
  }
}
