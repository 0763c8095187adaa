// Waiting in a playtest. Where game time is stepped, it passes only while one of these asks for it.
import type { Call } from "../runtime/handler";
import { type Simulation, simulation } from "./simulation";

const FRAMES_PER_SECOND = 60;
/** A long wait can be cancelled this often. */
const FRAMES_PER_STEP = 30;
/** Enough for a change to reach the other side, and for the answer to come back. */
const SETTLING_FRAMES = 2;
/** Sums of frame lengths are not exact. */
const TOLERANCE = 1e-6;

function stepper(): Simulation | undefined {
  return simulation?.IsStepped ? simulation : undefined;
}

export function isStepped(): boolean {
  return stepper() !== undefined;
}

/** Seconds of game time, from no particular start. */
export function gameTime(): number {
  return stepper()?.Time ?? os.clock();
}

export function waitFrames(count: number): void {
  const stepped = stepper();
  if (stepped) stepped.StepAsync(count);
  else for (const _ of $range(1, count)) task.wait();
}

/** Checks at once and then each frame. False after `seconds` of game time; fails once the call is over. */
export function waitUntil(call: Call, seconds: number, isDone: () => boolean): boolean {
  const limit = gameTime() + seconds - TOLERANCE;
  while (!isDone()) {
    if (gameTime() >= limit) return false;
    call.checkAlive();
    waitFrames(1);
  }
  return true;
}

/** Lets game time pass. Fails once the call is over. */
export function waitSeconds(call: Call, seconds: number): void {
  if (!isStepped()) {
    waitUntil(call, seconds, () => false);
    return;
  }
  for (let left = math.ceil(seconds * FRAMES_PER_SECOND - TOLERANCE); left > 0; left -= FRAMES_PER_STEP) {
    call.checkAlive();
    waitFrames(math.min(left, FRAMES_PER_STEP));
  }
}

/** Game time passes until the returned function is called. */
export function letTimeRun(): () => void {
  const running = stepper()?.Run();
  return () => running?.Disconnect();
}

/** Lets a write replicate before the next call, as it does by itself where time runs freely. */
export function settle(): void {
  stepper()?.StepAsync(SETTLING_FRAMES);
}
