import { add, lerp, magnitude, subtract } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import type { Bounds } from "../../scene/geometry/bounds.js";
import { isOfCharacter } from "../characters/collider.js";
import { crowdOf } from "../characters/crowd.js";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import { type Body, spaceOf } from "../space/space.js";
import type { World } from "../world.js";
import { type Agent, STEP_STUDS, type Waypoint } from "./agent.js";
import { Ground, modifierOf } from "./ground.js";
import type { Corner, NavigationMesh } from "./navigation-mesh.js";
import { passagesOfLink } from "./passages.js";

/** Roblox finds no path between points that are further apart. */
const MAX_DISTANCE = 3000;
const MAX_MESHES = 6;

type Library = typeof import("./navigation-mesh.js");
let library: Library | undefined;
let loading: Promise<void> | undefined;

export function loadNavigation(): Promise<void> {
  loading ??= import("./navigation-mesh.js").then(async (loaded) => {
    await loaded.loadRecast();
    library = loaded;
  });
  return loading;
}

/** Follows the ground in short steps, since the line between two corners may pass through a hill. */
function walkBetween(ground: Ground, from: Vector3, to: Vector3, spacing: number): Waypoint[] {
  const length = magnitude(subtract(to, from));
  const count = spacing > 0 ? Math.max(Math.ceil(length / spacing - 1e-3), 1) : 1;
  const stride = Math.ceil(length / count / STEP_STUDS) || 1;
  const waypoints: Waypoint[] = [];
  let height = from[1];
  for (let step = 1; step <= count * stride; step++) {
    const [x, y, z] = lerp(from, to, step / count / stride);
    const hit = ground.under([x, step === count * stride ? y : height, z], STEP_STUDS * 2, STEP_STUDS * 4);
    height = hit?.point[1] ?? y;
    if (step % stride === 0)
      waypoints.push({ position: [x, height, z], action: "Walk", label: hit ? ground.labelAt(hit) : "" });
  }
  return waypoints;
}

function waypointsOf(ground: Ground, corners: Corner[], spacing: number): Waypoint[] {
  return corners.flatMap(({ position, passage }, index) => {
    const walked = walkBetween(ground, corners[passage ? index : Math.max(index - 1, 0)].position, position, spacing);
    return passage ? { position: walked[0].position, action: passage.action, label: passage.label } : walked;
  });
}

/** The navigation meshes of a world, one for each kind of agent. */
export class Navigator {
  /** Rises whenever something that blocks the way has changed. */
  version = 0;
  readonly #meshes = new Map<string, NavigationMesh>();
  #links: Instance[] | undefined;

  constructor(private readonly world: World) {
    spaceOf(world).observers.push((body, bounds) => this.#note(body, bounds));
    world.changeObservers.push(({ instance, kind }) => {
      const ids = kind === "parent" ? world.store.subtrees([instance.id]) : [instance.id];
      if (!ids.some((id) => /^Pathfinding(Link|Modifier)$/.test(world.store.className(id)))) return;
      this.#links = undefined;
      this.#note();
    });
  }

  /** Needs `loadNavigation`. Empty when there is no path. */
  findPath(agent: Agent, spacing: number, start: Vector3, finish: Vector3): Waypoint[] {
    if (!(magnitude(subtract(finish, start)) <= MAX_DISTANCE)) return [];
    const ground = new Ground(this.world);
    const workspace = this.world.service("Workspace");
    this.#links ??= workspace.descendants().filter(({ className }) => className === "PathfindingLink");
    const corners = this.#meshFor(agent).find(ground, this.#links.flatMap(passagesOfLink), start, finish);
    return corners ? waypointsOf(ground, corners, spacing) : [];
  }

  /** The number, from 1, of the first waypoint from `first` on that something now stands before; or -1. */
  firstBlocked(waypoints: readonly Waypoint[], first: number): number {
    const ground = new Ground(this.world);
    const raised = (index: number): Vector3 => add(waypoints[index].position, [0, STEP_STUDS + 0.5, 0]);
    const blocked = waypoints.findIndex(
      ({ action, label }, index) =>
        index >= Math.max(first - 1, 1) &&
        action === "Walk" &&
        label !== "Climb" &&
        !ground.isClear(raised(index - 1), raised(index)),
    );
    return blocked === -1 ? -1 : blocked + 1;
  }

  #note(body?: Body, bounds?: Bounds): void {
    if (body && (isOfCharacter(body.part, crowdOf(this.world).characters) || !(body.canCollide || modifierOf(body))))
      return;
    this.version++;
    for (const mesh of this.#meshes.values()) mesh.forget(bounds);
  }

  #meshFor(agent: Agent): NavigationMesh {
    const key = Object.values(agent).join();
    const mesh = this.#meshes.get(key) ?? new (library as Library).NavigationMesh(agent);
    this.#meshes.delete(key);
    this.#meshes.set(key, mesh);
    for (const [oldKey, old] of [...this.#meshes].slice(0, -MAX_MESHES)) {
      old.destroy();
      this.#meshes.delete(oldKey);
    }
    return mesh;
  }

  close(): void {
    for (const mesh of this.#meshes.values()) mesh.destroy();
    this.#meshes.clear();
  }
}

export const navigatorOf: (world: World) => Navigator = attached((world: World) => {
  const navigator = new Navigator(world);
  world.playtest?.endObservers.push(() => navigator.close());
  return navigator;
});
