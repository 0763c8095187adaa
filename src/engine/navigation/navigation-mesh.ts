import * as recast from "recast-navigation";
import { lerp, magnitude, subtract } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import { type Bounds, boundsAround, grown, intersects } from "../../scene/geometry/bounds.js";
import { type Agent, FIRST_COSTED_AREA, JUMP_AREA, type Passage, STEP_STUDS, TILE_STUDS } from "./agent.js";
import type { Ground } from "./ground.js";
import { buildTile, tileBounds, toPoint } from "./tiles.js";

export { init as loadRecast } from "recast-navigation";

/** Detour shares 22 bits between a tile and a polygon. */
const MAX_TILES = 1024;
const MAX_POLYGONS = 4096;
const MAX_CORRIDOR = 4096;
/** Tiles this far from the straight line are built first, and more while there is no path. */
const SEARCH_MARGINS: readonly number[] = [8, 64, 192];
/** A jump from a neighbouring tile can land this far in. */
const INFLUENCE_STUDS = 16;
const JUMP_COST = 2;

/** Where a path turns. With `passage`, the way here leads off the mesh. */
export interface Corner {
  position: Vector3;
  passage?: Passage;
}

interface Spot {
  polygon: number;
  position: Vector3;
}

const toVector = ({ x, y, z }: recast.Vector3): Vector3 => [x, y, z];
const tileIndex = (studs: number): number => Math.floor(studs / TILE_STUDS);

function* tilesIn(bounds: Bounds): Generator<[x: number, z: number]> {
  for (let x = tileIndex(bounds[0]); x <= tileIndex(bounds[3]); x++) {
    for (let z = tileIndex(bounds[2]); z <= tileIndex(bounds[5]); z++) yield [x, z];
  }
}

/** Where one kind of agent can go. Tiles are built as paths need them, and dropped when the world changes there. */
export class NavigationMesh {
  readonly #mesh = new recast.NavMesh();
  readonly #query: recast.NavMeshQuery;
  readonly #tiles = new Map<string, { x: number; z: number; passages: Passage[] }>();

  constructor(private readonly agent: Agent) {
    const size = { tileWidth: TILE_STUDS, tileHeight: TILE_STUDS, maxTiles: MAX_TILES, maxPolys: MAX_POLYGONS };
    this.#mesh.initTiled(recast.NavMeshParams.create({ orig: toPoint([0, 0, 0]), ...size }));
    this.#query = new recast.NavMeshQuery(this.#mesh, { maxNodes: 32_768 });
    const filter = this.#query.defaultFilter;
    filter.setAreaCost(JUMP_AREA, JUMP_COST);
    for (const [index, [, cost]] of agent.costs.entries())
      filter.setAreaCost(FIRST_COSTED_AREA + index, Math.min(cost, 1e9));
  }

  destroy(): void {
    this.#query.destroy();
    this.#mesh.destroy();
  }

  /** Everywhere, without `bounds`. */
  forget(bounds?: Bounds): void {
    const affected = bounds && grown(bounds, INFLUENCE_STUDS);
    for (const [key, { x, z }] of this.#tiles) {
      if (affected && !intersects(affected, tileBounds(x, z))) continue;
      const reference = this.#mesh.getTileRefAt(x, z, 0);
      if (reference !== 0) this.#mesh.removeTile(reference);
      this.#tiles.delete(key);
    }
  }

  find(ground: Ground, links: readonly Passage[], start: Vector3, finish: Vector3): Corner[] | undefined {
    if (this.#tiles.size > MAX_TILES / 2) this.forget();
    const steps = Math.ceil(magnitude(subtract(finish, start)) / 16) || 1;
    for (const margin of SEARCH_MARGINS) {
      for (let step = 0; step <= steps; step++) {
        this.#cover(ground, links, boundsAround(lerp(start, finish, step / steps), [margin, 0, margin]));
      }
      const [from, to] = [this.#spotAt(ground, start), this.#spotAt(ground, finish)];
      if (from === undefined || to === undefined) return undefined;
      const corners = this.#corners(from, to);
      // With costs, or with a long way round, a better path may lie further out.
      const isDoubtful = margin === SEARCH_MARGINS[0] && (this.agent.costs.length > 0 || isRoundabout(corners));
      if (corners && !isDoubtful) return corners;
    }
    return undefined;
  }

  #cover(ground: Ground, links: readonly Passage[], bounds: Bounds): void {
    for (const [x, z] of tilesIn(bounds)) {
      if (this.#tiles.has(`${x} ${z}`) || this.#tiles.size >= MAX_TILES) continue;
      const tile = buildTile(ground, this.agent, x, z, links);
      if (tile) this.#mesh.addTile(tile.data, recast.Detour.DT_TILE_FREE_DATA, 0);
      this.#tiles.set(`${x} ${z}`, { x, z, passages: tile?.passages ?? [] });
    }
  }

  /** A point counts for the ground under it, and may be as near to a wall as a character gets. */
  #spotAt(ground: Ground, point: Vector3): Spot | undefined {
    const reach = this.agent.radius + 1.5;
    for (const candidate of [ground.under(point, 0.5, this.agent.height * 3)?.point, point]) {
      if (candidate === undefined) continue;
      const halfExtents = toPoint([reach, candidate === point ? this.agent.height : STEP_STUDS, reach]);
      const { nearestRef, nearestPoint } = this.#query.findNearestPoly(toPoint(candidate), { halfExtents });
      if (nearestRef !== 0) return { polygon: nearestRef, position: toVector(nearestPoint) };
    }
    return undefined;
  }

  #corners(from: Spot, to: Spot): Corner[] | undefined {
    const [start, end] = [toPoint(from.position), toPoint(to.position)];
    const { polys } = this.#query.findPath(from.polygon, to.polygon, start, end, { maxPathPolys: MAX_CORRIDOR });
    if (polys.size === 0 || polys.get(polys.size - 1) !== to.polygon) {
      polys.destroy();
      return undefined;
    }
    const line = this.#query.findStraightPath(start, end, polys, { maxStraightPathPoints: MAX_CORRIDOR });
    const { straightPath: points, straightPathFlags: flags, straightPathRefs: polygons } = line;
    const corners = Array.from({ length: line.straightPathCount }, (_, index): Corner & Spot => {
      const isLanding = index > 0 && (flags.get(index - 1) & recast.Detour.DT_STRAIGHTPATH_OFFMESH_CONNECTION) !== 0;
      return {
        position: [points.get(index * 3), points.get(index * 3 + 1), points.get(index * 3 + 2)],
        polygon: polygons.get(index),
        passage: isLanding ? this.#passageOf(polygons.get(index - 1)) : undefined,
      };
    });
    for (const array of [polys, points, flags, polygons]) array.destroy();
    return this.agent.costs.length > 0 ? corners : this.#straightened(corners);
  }

  #passageOf(polygon: number): Passage | undefined {
    const header = this.#mesh.getTileAndPolyByRef(polygon).tile.header();
    const passages = this.#tiles.get(`${header?.x()} ${header?.y()}`)?.passages;
    return passages?.[this.#mesh.getOffMeshConnectionByRef(polygon).userId()];
  }

  /** Detour measures between the middles of edges, which leaves needless corners on open ground. */
  #straightened(corners: (Corner & Spot)[]): Corner[] {
    const kept = [corners[0]];
    for (let index = 1; index < corners.length; index++) {
      const [last, corner, next] = [kept[kept.length - 1], corners[index], corners[index + 1]];
      const isLevel =
        next && [corner, next].every(({ position }) => Math.abs(position[1] - last.position[1]) <= STEP_STUDS);
      const mayGo = isLevel && !corner.passage && !next.passage;
      if (!(mayGo && this.#query.raycast(last.polygon, toPoint(last.position), toPoint(next.position)).t >= 1))
        kept.push(corner);
    }
    return kept;
  }
}

function isRoundabout(corners: Corner[] | undefined): boolean {
  if (corners === undefined) return true;
  const between = (a: Corner, b: Corner): number => magnitude(subtract(a.position, b.position));
  const length = corners.slice(1).reduce((sum, corner, index) => sum + between(corner, corners[index]), 0);
  return length > between(corners[0], corners[corners.length - 1]) * 1.5 + 16;
}
