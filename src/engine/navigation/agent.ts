import type { Vector3 } from "../../core/values.js";

export const TILE_STUDS = 64;
export const CELL_STUDS = 0.5;
/** As high as a character steps. */
export const STEP_STUDS = 2;

/** The parameters of `CreatePath` that shape a navigation mesh. */
export interface Agent {
  radius: number;
  height: number;
  canJump: boolean;
  canClimb: boolean;
  /** By material or label. */
  costs: [name: string, cost: number][];
}

export interface Waypoint {
  position: Vector3;
  action: "Walk" | "Jump" | "Custom";
  label: string;
}

/** A one-way passage off the mesh. */
export interface Passage extends Omit<Waypoint, "position"> {
  from: Vector3;
  to: Vector3;
}

export const BLOCKED_AREA = 0;
export const PLAIN_AREA = 1;
export const JUMP_AREA = 2;
export const FIRST_COSTED_AREA = 3;
/** Detour has 64 areas. */
export const MAX_COSTS = 60;

/** The area of the mesh for a material or label. */
export function areaOf({ costs }: Agent, name: string): number | undefined {
  const index = costs.findIndex(([each]) => each === name);
  return index === -1 ? undefined : FIRST_COSTED_AREA + index;
}

export function isForbidden({ costs }: Agent, area: number | undefined): boolean {
  return area !== undefined && costs[area - FIRST_COSTED_AREA]?.[1] === Infinity;
}

/** How many cells the mesh keeps from walls. Rasterising has already widened them by up to one. */
export function erosionOf({ radius }: Agent): number {
  return Math.max(Math.ceil(radius / CELL_STUDS) - 1, 0);
}
