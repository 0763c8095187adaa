import { messageOf } from "../../core/errors.js";
import type { LuauVm } from "../../luau/vm/index.js";
import type { World } from "../world.js";

export interface Settle {
  resolve(result?: unknown): void;
  reject(error: unknown): void;
}

/**
 * The result of a method that may have to wait. If `begin` settles at once, the thread does not yield. Unlike a
 * promise it needs no turn of Node's event loop, so it works on simulated time. What `begin` returns runs when the wait
 * ends or its thread is cancelled.
 */
export class Pending {
  // biome-ignore lint/suspicious/noConfusingVoidType: most waits have nothing to clean up
  constructor(readonly begin: (settle: Settle) => (() => void) | void) {}

  /** The thread resumes when the world next takes in messages. */
  static of(world: World, result: unknown): Pending {
    return new Pending((settle) => {
      if (result instanceof Promise) {
        result.then(
          (value: unknown) => world.post(() => settle.resolve(value)),
          (error: unknown) => world.post(() => settle.reject(error)),
        );
      } else {
        world.post(() => settle.resolve(result));
      }
    });
  }

  /** Ends a host function: gives the result now, or yields until there is one. */
  await(vm: LuauVm, world: World, pushResult: (result: unknown) => number): number {
    const { scheduler } = world;
    let finish: (() => number) | undefined;
    let wake: (() => void) | undefined;
    const settleWith = (outcome: () => number): void => {
      if (finish !== undefined) return;
      finish = outcome;
      if (wake) scheduler.defer(wake);
    };
    const cleanUp = this.begin({
      resolve: (result) => settleWith(() => pushResult(result)),
      reject: (error) =>
        settleWith(() => {
          throw new Error(messageOf(error));
        }),
    });
    if (finish !== undefined || !vm.canYield) cleanUp?.();
    if (finish !== undefined) return finish();
    const waiter = scheduler.holdRunning();
    waiter.cleanUp = cleanUp ?? undefined;
    wake = (): void => waiter.resume();
    // Luau code may resume the thread before its time, and then gets back what it passed.
    return vm.yield(() => (finish ? finish() : vm.top));
  }
}
