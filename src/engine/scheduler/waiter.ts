import type { LuauVm, Ref } from "../../luau/vm/index.js";
import type { ScriptRun } from "./realm.js";
import type { Scheduler } from "./scheduler.js";

/** Pushes values and says how many. */
export type PushValues = (vm: LuauVm) => number;

/** A suspended thread that the engine will resume once, unless it is cancelled first. */
export class Waiter {
  /** Undoes whatever was set up to wake the thread. Called once, however the wait ends. */
  cleanUp: (() => void) | undefined;
  readonly identity: number;
  readonly run: ScriptRun;
  #thread: Ref | undefined;

  constructor(
    private readonly scheduler: Scheduler,
    slot: number,
  ) {
    const { vm } = scheduler;
    this.#thread = vm.ref(slot);
    this.identity = vm.identity(slot);
    this.run = scheduler.runOf(slot);
    this.run.holdings.add(this);
  }

  get isWaiting(): boolean {
    return this.#thread !== undefined;
  }

  resume(push?: PushValues): void {
    const thread = this.#thread;
    if (thread === undefined) return;
    const { vm } = this.scheduler;
    vm.enter(() => {
      const slot = vm.top;
      vm.pushRef(thread);
      const count = push?.(vm) ?? 0;
      this.cancel();
      if (vm.threadStatus(slot) === "suspended") this.scheduler.resume(slot, count);
    });
  }

  cancel(): void {
    if (this.#thread === undefined) return;
    this.scheduler.release(this.#thread);
    this.#thread = undefined;
    this.run.holdings.delete(this);
    this.scheduler.forget(this);
    this.cleanUp?.();
  }
}
