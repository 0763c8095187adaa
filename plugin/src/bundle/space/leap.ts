import type { Character } from "./character";
import type { Goal } from "./goal";
import { flat } from "./measures";

const STRIDE = 0.5;
const LONGEST_RUN_UP = 60;
/** A jump from nearer than this would hit the platform from below. */
const NEAREST_TAKE_OFF = 3;
/** The legs and the width of the body add this much to a jump's height and length. */
const ALLOWANCE = 1;

/** Where to take off for one straight jump to `landing`, on the goal. Pathfinding misses many jumps between small platforms. */
export function takeOffFor(character: Character, goal: Goal, landing: Vector3): Vector3 | undefined {
  const way = flat(landing.sub(character.feet()));
  if (way.Magnitude < STRIDE || way.Magnitude > LONGEST_RUN_UP) return undefined;
  const gapFrom = (point: Vector3): number => flat(goal.nearestTo(point).sub(point)).Magnitude;
  let edge = character.feet();
  while (gapFrom(edge) > NEAREST_TAKE_OFF) {
    const ground = character.groundUnder(edge.add(way.Unit.mul(STRIDE)).add(Vector3.yAxis), 2);
    if (ground === undefined || flat(landing.sub(ground.Position)).Dot(way) <= 0) break;
    edge = ground.Position;
  }
  const { UseJumpPower, JumpPower, JumpHeight, WalkSpeed } = character.humanoid;
  const { Gravity } = game.GetService("Workspace");
  const speed = UseJumpPower ? JumpPower : math.sqrt(2 * Gravity * JumpHeight);
  const spare = speed ** 2 - 2 * Gravity * (landing.Y - edge.Y - ALLOWANCE);
  const isInReach =
    speed > 0 && spare >= 0 && gapFrom(edge) <= (WalkSpeed * (speed + math.sqrt(spare))) / Gravity + ALLOWANCE;
  // A waypoint counts as reached a little before it.
  return isInReach ? edge.add(way.Unit.mul(ALLOWANCE)) : undefined;
}
