import TinyQueue from "tinyqueue";
import type { Ref } from "../../luau/vm/index.js";
import type { Security } from "../../reflection/index.js";
import type { Instance } from "../instances/instance.js";
import type { Clock } from "./clock.js";

export class Timer {
  constructor(
    readonly due: number,
    readonly order: number,
    /** Undefined once cancelled, so that a long timer holds on to nothing. */
    public action: (() => void) | undefined,
  ) {}

  cancel(): void {
    this.action = undefined;
  }
}

/** Sums of frame lengths are not exact: without this, a wait of one second could take 61 frames. */
const TIME_TOLERANCE = 1e-9;

/**
 * Plugins and game scripts share a DataModel but nothing else: each side has its own rights, `_G`, module cache and
 * clock. Studio gives them a VM each.
 */
export class Realm {
  /** From 0 up to 1. A playtest seeds the game's. */
  random: () => number = Math.random;
  /** What scripts read, where that is not quite what timers follow. */
  shownClock: Clock;
  readonly #timers = new TinyQueue<Timer>([], (a, b) => a.due - b.due || a.order - b.order);
  #timerCount = 0;

  constructor(
    readonly security: Security,
    readonly clock: Clock,
  ) {
    this.shownClock = clock;
  }

  /** Runs `action` in the first frame that comes at least `seconds` from now. */
  after(seconds: number, action: () => void): Timer {
    const timer = new Timer(this.clock.elapsed() + Math.max(seconds || 0, 0), this.#timerCount++, action);
    this.#timers.push(timer);
    return timer;
  }

  /** When the next timer is due, on this realm's clock. */
  get nextDue(): number {
    while (this.#timers.length > 0 && this.#timers.peek()?.action === undefined) this.#timers.pop();
    return this.#timers.peek()?.due ?? Number.POSITIVE_INFINITY;
  }

  /** Taken all at once, so that timers set meanwhile wait for the next frame. */
  takeDueTimers(): Timer[] {
    const limit = this.clock.elapsed() + TIME_TOLERANCE;
    const due: Timer[] = [];
    while (this.nextDue <= limit) due.push(this.#timers.pop() as Timer);
    return due;
  }
}

/** One run of a script or of a plugin. Its threads and connections end with it. */
export class ScriptRun {
  isStopped = false;
  /** The script's globals, which its threads give to `getfenv(0)` and `loadstring`. */
  environment: Ref | undefined;
  /** What must be undone when the run stops. */
  readonly holdings = new Set<{ cancel(): void }>();

  constructor(
    /** Marks the run's threads in the VM. */
    readonly tag: number,
    readonly realm: Realm,
    readonly script: Instance,
    readonly plugin: Instance | undefined,
  ) {}
}
