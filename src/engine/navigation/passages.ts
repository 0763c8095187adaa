import { axisOf } from "../../core/math/cframe.js";
import { add, cross, lerp, magnitude, scale, subtract, unit } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import { type Bounds, boundsAround, centreOf } from "../../scene/geometry/bounds.js";
import type { Instance } from "../instances/instance.js";
import type { Body } from "../space/space.js";
import { type Agent, CELL_STUDS, erosionOf, type Passage, STEP_STUDS } from "./agent.js";
import type { Ground } from "./ground.js";

// What a character with the default speed, jump and gravity can do.
const MAX_RISE = 7;
const MAX_DROP = 40;
const FENCE_HEIGHT = 5;
const GAPS: readonly number[] = [1, 3, 5, 7];
const SAMPLE_STUDS = 4;

/** A side of the mesh with nothing beyond it. */
export interface Edge {
  from: Vector3;
  to: Vector3;
  outward: Vector3;
}

const atHeight = ([x, , z]: Vector3, y: number): Vector3 => [x, y, z];
const marginOf = (agent: Agent): number => (erosionOf(agent) + 1) * CELL_STUDS;

/** The legs take the last step up. */
function reachOfJump(rise: number): number {
  return (16 * (50 + Math.sqrt(2500 - 392.4 * (rise - STEP_STUDS)))) / 196.2;
}

/** Whether the agent fits along the way at `floor`, and up to there from where it starts. */
function hasRoom(ground: Ground, agent: Agent, from: Vector3, to: Vector3, floor: number, side: Vector3): boolean {
  const [low, high] = [floor + 0.5, floor + Math.min(agent.height, 5) - 0.5];
  const isOpen = (y: number, across: number): boolean =>
    ground.isClear(add(atHeight(from, y), scale(side, across)), add(atHeight(to, y), scale(side, across)));
  const half = Math.min(agent.radius, 1);
  return (
    [low, (low + high) / 2, high].every((y) => isOpen(y, 0)) &&
    [-half, half].every((across) => isOpen(low + 1.5, across)) &&
    ground.isClear(atHeight(from, from[1] + 0.5), atHeight(from, high)) &&
    ground.isClear(atHeight(to, high), atHeight(to, to[1] + 0.5))
  );
}

/** The ground under a floating platform faces no wall, so the way up is found from above. */
function isLowOverhang(ground: Ground, top: Vector3, below: Vector3): boolean {
  const [rise, knee] = [top[1] - below[1], below[1] + STEP_STUDS + 0.25];
  return rise > STEP_STUDS && rise <= MAX_RISE && ground.isClear(atHeight(below, knee), atHeight(top, knee));
}

function jumpsFrom(ground: Ground, agent: Agent, start: Vector3, outward: Vector3, isForGaps = false): Passage[] {
  const from = ground.under(start, STEP_STUDS, STEP_STUDS)?.point;
  if (from === undefined) return [];
  const [margin, side] = [marginOf(agent), cross(outward, [0, 1, 0])];
  const beyond = ground.under(add(from, scale(outward, margin + 0.75)), STEP_STUDS, STEP_STUDS);
  const knee = atHeight(from, from[1] + STEP_STUDS + 0.25);
  const facesWall = !ground.isClear(knee, add(knee, scale(outward, margin * 2 + 1)));
  // The ground goes on: the mesh ends here only because the agent is too big for what follows.
  if (beyond && !facesWall) return [];
  if (isForGaps && facesWall) return [];
  return GAPS.flatMap((gap): Passage[] => {
    const distance = margin * 2 + gap;
    const landing = ground.under(add(from, scale(outward, distance)), MAX_RISE, MAX_DROP);
    if (landing === undefined || landing.normal[1] < 0.7) return [];
    const to = landing.point;
    const canCross = (floor: number): boolean =>
      distance - margin <= reachOfJump(floor - from[1]) && hasRoom(ground, agent, from, to, floor, side);
    const isFree =
      canCross(Math.max(from[1], to[1])) ||
      (facesWall && gap <= 3 && to[1] < from[1] + FENCE_HEIGHT && canCross(from[1] + FENCE_HEIGHT));
    if (!isFree) return [];
    const there: Passage = { from, to, action: "Jump", label: "Jump" };
    return gap <= 3 && isLowOverhang(ground, from, to) ? [there, { ...there, from: to, to: from }] : [there];
  });
}

/** Up onto ledges, down from them, over fences and across gaps. */
export function jumpsAlong(ground: Ground, agent: Agent, { from, to, outward }: Edge): Passage[] {
  const count = Math.ceil(magnitude(subtract(to, from)) / SAMPLE_STUDS);
  const starts = Array.from({ length: count }, (_, index) => lerp(from, to, (index + 0.5) / count));
  const straight = starts.flatMap((start) => jumpsFrom(ground, agent, add(start, scale(outward, -0.1)), outward));
  // Platforms may face each other only across their corners.
  const slanted = [
    [from, to],
    [to, from],
  ].flatMap(([corner, other]) => {
    const heading = unit(add(outward, unit(atHeight(subtract(corner, other), 0))));
    return jumpsFrom(ground, agent, add(corner, scale(heading, -0.2)), heading, true);
  });
  return [...straight, ...slanted];
}

/** Up one side of an upright truss, and of any stacked on it, to the ground behind its top. */
export function climbsOf(ground: Ground, agent: Agent, truss: Body): Passage[] {
  const isTruss = (body: Body): boolean => body.part.className === "TrussPart" && body.canCollide;
  const { bounds, frame } = truss.solid;
  const foot = atHeight(centreOf(bounds), bounds[1]);
  let top = bounds[4];
  for (let above: Bounds | undefined = bounds; above; ) {
    top = above[4];
    const stacked = ground.scenery.within(boundsAround(atHeight(foot, top + 0.5), [0.1, 0.1, 0.1])).find(isTruss);
    above = stacked?.solid.bounds;
  }
  const sides = [0, 1, 2].map((axis) => axisOf(frame, axis)).filter((axis) => Math.abs(axis[1]) < 0.1);
  return [...sides, ...sides.map((side) => scale(side, -1))].flatMap((side): Passage[] => {
    const out = scale(side, marginOf(agent) + 1.5);
    const from = ground.under(add(foot, out), 4, 4)?.point;
    const to = ground.under(subtract(atHeight(foot, top), out), STEP_STUDS, 4)?.point;
    return from && to && to[1] > from[1] + STEP_STUDS ? [{ from, to, action: "Walk", label: "Climb" }] : [];
  });
}

export function passagesOfLink(link: Instance): Passage[] {
  const [from, to] = ["Attachment0", "Attachment1"].map((end) =>
    link.get<Instance | undefined>(end)?.get<Vector3>("WorldPosition"),
  );
  if (from === undefined || to === undefined) return [];
  const there: Passage = { from, to, action: "Custom", label: link.get("Label") };
  return link.get("IsBidirectional") ? [there, { ...there, from: to, to: from }] : [there];
}
