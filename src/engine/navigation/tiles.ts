import * as recast from "recast-navigation";
import { cross, dot, magnitude, scale, subtract, unit } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import { TERRAIN_MATERIALS } from "../../formats/terrain/materials.js";
import { type Bounds, contains, grown } from "../../scene/geometry/bounds.js";
import type { Solid } from "../../scene/geometry/solid.js";
import { trianglesOf } from "../../scene/geometry/solid-mesh.js";
import type { Triangle } from "../../scene/geometry/triangle.js";
import type { Instance } from "../instances/instance.js";
import type { Body } from "../space/space.js";
import {
  type Agent,
  areaOf,
  BLOCKED_AREA,
  CELL_STUDS,
  erosionOf,
  isForbidden,
  JUMP_AREA,
  type Passage,
  PLAIN_AREA,
  STEP_STUDS,
  TILE_STUDS,
} from "./agent.js";
import { type Ground, materialOf, modifierOf } from "./ground.js";
import { climbsOf, type Edge, jumpsAlong } from "./passages.js";

const MIN_UPNESS: number = Math.cos((70 * Math.PI) / 180);
const LAYER_STUDS = 0.25;
/** Recast has 13 bits for a height. */
const MAX_LAYERS = 8000;
const CORNERS_PER_POLYGON = 6;
const NO_INDEX = 0xffff;

export const toPoint = ([x, y, z]: Vector3): recast.Vector3 => ({ x, y, z });

export function tileBounds(x: number, z: number): Bounds {
  return [x * TILE_STUDS, -1e6, z * TILE_STUDS, (x + 1) * TILE_STUDS, 1e6, (z + 1) * TILE_STUDS];
}

/** The triangles of one tile, as Recast takes them. */
class Soup {
  readonly corners: number[] = [];
  readonly areas: number[] = [];
  low = Infinity;
  high = -Infinity;

  add({ a, b, c }: Triangle, area: number = PLAIN_AREA): void {
    const normal = cross(subtract(b, a), subtract(c, a));
    this.corners.push(...a, ...b, ...c);
    this.areas.push(normal[1] > MIN_UPNESS * magnitude(normal) ? area : BLOCKED_AREA);
    this.low = Math.min(this.low, a[1], b[1], c[1]);
    this.high = Math.max(this.high, a[1], b[1], c[1]);
  }
}

/** The outline of a solid from above, as x, y and z of each corner. */
function footprintOf({ box }: Solid): number[] {
  const corners = Array.from({ length: 8 }, (_, step) => {
    const angle = ((step + 0.5) * Math.PI) / 4;
    return box.support([Math.cos(angle), 0, Math.sin(angle)]);
  });
  return corners.flat();
}

function edgesOf(mesh: recast.RecastPolyMesh): Edge[] {
  const [origin, layer] = [mesh.bmin(), mesh.ch()];
  const cornerAt = (index: number): Vector3 => [
    origin.x + mesh.verts(index * 3) * CELL_STUDS,
    origin.y + mesh.verts(index * 3 + 1) * layer,
    origin.z + mesh.verts(index * 3 + 2) * CELL_STUDS,
  ];
  const edges: Edge[] = [];
  for (let polygon = 0; polygon < mesh.npolys(); polygon++) {
    const entry = (offset: number): number => mesh.polys(polygon * CORNERS_PER_POLYGON * 2 + offset);
    const indices = Array.from({ length: CORNERS_PER_POLYGON }, (_, corner) => entry(corner));
    const corners = indices.filter((index) => index !== NO_INDEX).map(cornerAt);
    corners.forEach((from, corner) => {
      if (entry(CORNERS_PER_POLYGON + corner) !== NO_INDEX) return;
      const to = corners[(corner + 1) % corners.length];
      const normal = unit(cross(subtract(to, from), [0, 1, 0]));
      const inside = corners.reduce((sum, each) => sum + dot(subtract(each, from), normal), 0);
      edges.push({ from, to, outward: inside > 0 ? scale(normal, -1) : normal });
    });
  }
  return edges;
}

export interface Tile {
  data: recast.UnsignedCharArray;
  /** By the user id of each off-mesh connection. */
  passages: Passage[];
}

/** Runs Recast's pipeline on one tile. */
class TileBuilder {
  readonly #context = new recast.RecastBuildContext(false);
  readonly #cleanUps: (() => void)[] = [() => this.#context.destroy()];
  readonly #border: number;
  readonly #region: Bounds;
  readonly #bodies: Body[];

  constructor(
    private readonly ground: Ground,
    private readonly agent: Agent,
    private readonly x: number,
    private readonly z: number,
  ) {
    this.#border = erosionOf(agent) + 3;
    this.#region = grown(tileBounds(x, z), this.#border * CELL_STUDS);
    this.#bodies = ground.scenery.within(this.#region);
  }

  build(links: readonly Passage[]): Tile | undefined {
    try {
      const soup = this.#gather();
      if (soup.areas.length === 0) return undefined;
      const layer = Math.max(LAYER_STUDS, (soup.high - soup.low) / MAX_LAYERS);
      const field = this.#walkableField(soup, layer);
      const [mesh, detail] = this.#polygons(field, layer);
      return mesh.npolys() === 0 ? undefined : this.#pack(mesh, detail, this.#passages(mesh, links));
    } finally {
      for (const cleanUp of this.#cleanUps) cleanUp();
    }
  }

  #owned<T>(value: T, free: (value: T) => void): T {
    this.#cleanUps.push(() => free(value));
    return value;
  }

  #array<T extends { copy(values: number[]): void; destroy(): void }>(array: T, values: number[]): T {
    array.copy(values);
    return this.#owned(array, (each) => each.destroy());
  }

  #check(...succeeded: boolean[]): void {
    if (succeeded.includes(false)) throw new Error("The navigation mesh could not be built");
  }

  #gather(): Soup {
    const { ground, agent } = this;
    const soup = new Soup();
    for (const body of this.#bodies.filter((each) => ground.item(each))) {
      const area = agent.costs.length > 0 ? areaOf(agent, materialOf(body)) : undefined;
      for (const triangle of trianglesOf(body.solid)) soup.add(triangle, area);
    }
    for (const triangle of ground.scenery.terrain?.within(this.#region) ?? []) {
      soup.add(triangle, areaOf(agent, TERRAIN_MATERIALS[triangle.material]));
    }
    return soup;
  }

  #walkableField({ corners, areas, low, high }: Soup, layer: number): recast.RecastCompactHeightfield {
    const [context, region] = [this.#context, this.#region];
    const [height, step] = [Math.max(Math.floor(this.agent.height / layer) - 1, 3), Math.floor(STEP_STUDS / layer)];
    const cells = TILE_STUDS / CELL_STUDS + this.#border * 2;
    const spans = this.#owned(recast.allocHeightfield(), recast.freeHeightfield);
    const field = this.#owned(recast.allocCompactHeightfield(), recast.freeCompactHeightfield);
    const vertices = this.#array(new recast.FloatArray(), corners);
    const indices = this.#array(new recast.IntArray(), [...Array(areas.length * 3).keys()]);
    const areaIds = this.#array(new recast.UnsignedCharArray(), areas);
    this.#check(
      recast.createHeightfield(
        context,
        spans,
        cells,
        cells,
        [region[0], low - 1, region[2]],
        [region[3], high + 1, region[5]],
        CELL_STUDS,
        layer,
      ),
      recast.rasterizeTriangles(context, vertices, areas.length * 3, indices, areaIds, areas.length, spans, 1),
    );
    recast.filterLowHangingWalkableObstacles(context, step, spans);
    recast.filterLedgeSpans(context, height, step, spans);
    recast.filterWalkableLowHeightSpans(context, height, spans);
    this.#check(recast.buildCompactHeightfield(context, height, step, spans, field));
    for (const body of this.#bodies) this.#markModifier(body, modifierOf(body), field);
    // Only now, since Recast lets a walkable floor win over a thin blocked one that lies on it.
    for (let span = this.agent.costs.length > 0 ? field.raw.spanCount : 0; span-- > 0; ) {
      if (isForbidden(this.agent, field.raw.get_areas(span))) field.raw.set_areas(span, BLOCKED_AREA);
    }
    this.#check(recast.erodeWalkableArea(context, erosionOf(this.agent), field));
    return field;
  }

  #markModifier({ solid }: Body, modifier: Instance | undefined, field: recast.RecastCompactHeightfield): void {
    const area = modifier && areaOf(this.agent, modifier.get("Label"));
    if (area === undefined) return;
    const outline = this.#array(new recast.FloatArray(), footprintOf(solid));
    recast.markConvexPolyArea(
      this.#context,
      outline,
      8,
      solid.bounds[1] - STEP_STUDS,
      solid.bounds[4] + 0.5,
      area,
      field,
    );
  }

  #polygons(
    field: recast.RecastCompactHeightfield,
    layer: number,
  ): [recast.RecastPolyMesh, recast.RecastPolyMeshDetail] {
    const context = this.#context;
    const contours = this.#owned(recast.allocContourSet(), recast.freeContourSet);
    const mesh = this.#owned(recast.allocPolyMesh(), recast.freePolyMesh);
    const detail = this.#owned(recast.allocPolyMeshDetail(), recast.freePolyMeshDetail);
    this.#check(
      recast.buildDistanceField(context, field),
      recast.buildRegions(context, field, this.#border, 2, 400),
      recast.buildContours(context, field, 1.1, 48, contours, recast.Recast.RC_CONTOUR_TESS_WALL_EDGES),
      recast.buildPolyMesh(context, contours, CORNERS_PER_POLYGON, mesh),
      recast.buildPolyMeshDetail(context, mesh, field, 6, Math.max(layer, 1), detail),
    );
    for (let polygon = 0; polygon < mesh.npolys(); polygon++) mesh.setFlags(polygon, 1);
    return [mesh, detail];
  }

  #passages(mesh: recast.RecastPolyMesh, links: readonly Passage[]): Passage[] {
    const { ground, agent } = this;
    const jumps = agent.canJump ? edgesOf(mesh).flatMap((edge) => jumpsAlong(ground, agent, edge)) : [];
    const trusses = agent.canClimb ? this.#bodies.filter((body) => body.part.className === "TrussPart") : [];
    const climbs = trusses.filter((body) => ground.item(body)).flatMap((truss) => climbsOf(ground, agent, truss));
    const tile = tileBounds(this.x, this.z);
    return [...jumps, ...climbs, ...links].filter(
      ({ from, label }) => contains(tile, [...from, ...from]) && !isForbidden(agent, areaOf(agent, label)),
    );
  }

  #pack(mesh: recast.RecastPolyMesh, detail: recast.RecastPolyMeshDetail, passages: Passage[]): Tile {
    const { agent } = this;
    const params = this.#owned(new recast.NavMeshCreateParams(), ({ raw }) => recast.Raw.destroy(raw));
    params.setPolyMeshCreateParams(mesh);
    params.setPolyMeshDetailCreateParams(detail);
    params.setWalkableHeight(agent.height);
    params.setWalkableRadius(agent.radius);
    params.setWalkableClimb(STEP_STUDS);
    params.setCellSize(CELL_STUDS);
    params.setCellHeight(mesh.ch());
    params.setBuildBvTree(true);
    params.setTileX(this.x);
    params.setTileY(this.z);
    params.setOffMeshConnections(
      passages.map(({ from, to, action, label }, userId) => ({
        startPosition: toPoint(from),
        endPosition: toPoint(to),
        radius: action === "Jump" ? 0.6 : agent.radius + 1,
        bidirectional: false,
        area: areaOf(agent, label) ?? (action === "Jump" ? JUMP_AREA : PLAIN_AREA),
        userId,
      })),
    );
    const { success, navMeshData } = recast.createNavMeshData(params);
    this.#check(success);
    return { data: navMeshData, passages };
  }
}

export function buildTile(
  ground: Ground,
  agent: Agent,
  x: number,
  z: number,
  links: readonly Passage[],
): Tile | undefined {
  return new TileBuilder(ground, agent, x, z).build(links);
}
