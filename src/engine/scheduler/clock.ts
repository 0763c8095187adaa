import type { VmClock } from "../../luau/vm/index.js";

export type Clock = VmClock;

export const FRAME_SECONDS: number = 1 / 60;

export const WALL_CLOCK: Clock = {
  now: (): number => performance.timeOrigin + performance.now(),
  elapsed: (): number => performance.now() / 1000,
};
