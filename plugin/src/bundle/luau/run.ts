import type { Call } from "../runtime/handler";
import type { Chunk } from "./compile";
import { Output } from "./output";
import type { ScopeOwner } from "./scope";
import { FORWARDER_SOURCE, type Packed, pack, spread } from "./varargs";
import { refreshWatchdog, unwatch, watch } from "./watchdog";

const MAX_FRAMES = 12;
/** Studio refuses a chain of 80 deferred threads, and queued runs form one. */
const DEFERS_PER_FRAME = 70;
const WATCHDOG_MESSAGE = "Script timeout: exhausted allowed execution time";
const OWN_SOURCES = new Set(["[C]", debug.info(1, "s")[0], FORWARDER_SOURCE]);

export interface Frame {
  source: string;
  line: number;
  name?: string;
}

export type Outcome =
  | { kind: "returned"; values: Packed }
  | { kind: "threw"; thrown: unknown; frames: Frame[] }
  | { kind: "timeout" | "cancelled"; frames: Frame[] };

let defersThisFrame = 0;

/** Lets deferred threads and events run, within this frame if it can. `first` is the first of them. */
export function yieldToDeferred(first?: () => void): void {
  if (defersThisFrame >= DEFERS_PER_FRAME) task.wait();
  if (defersThisFrame++ === 0) task.delay(0, () => (defersThisFrame = 0));
  first?.();
  task.defer(coroutine.running());
  coroutine.yield();
}

/** The frames of the caller's code, innermost first. */
function framesOf(thread: thread): Frame[] {
  const frames: Frame[] = [];
  for (let level = 0; frames.size() < MAX_FRAMES; level++) {
    const [source, line, name] = debug.info(thread, level, "sln");
    if (source === undefined) break;
    if (!OWN_SOURCES.has(source)) frames.push({ source, line, name: name === "" ? undefined : name });
  }
  return frames;
}

/** One run of a caller's code, on a thread of its own. */
export class Run implements ScopeOwner {
  readonly output: Output;
  readonly threads = new WeakSet<thread>();
  hasYielded = false;
  private outcome?: Outcome;

  constructor(private readonly call: Call) {
    this.output = new Output(call);
  }

  /** Returns when the code has ended, or has been stopped at `stopTime` or by cancellation. */
  execute(chunk: Chunk, args: defined[], stopTime: number): Outcome {
    const thread = coroutine.create(() => this.body(chunk, args, stopTime));
    // Deferred, not spawned: the watchdog ends a whole resumption, and this thread must outlive that.
    yieldToDeferred(() => {
      watch(this, stopTime);
      task.defer(thread);
    });
    while (this.outcome === undefined && coroutine.status(thread) !== "dead") {
      if (this.call.isCancelled() || os.clock() >= stopTime) break;
      this.hasYielded = true;
      this.output.flush();
      refreshWatchdog();
      task.wait();
    }
    unwatch(this);
    const outcome = this.outcome ?? {
      kind: this.call.isCancelled() ? "cancelled" : "timeout",
      frames: framesOf(thread),
    };
    if (outcome.kind === "timeout" || outcome.kind === "cancelled") {
      this.threads.add(thread);
      for (const started of this.threads) pcall(task.cancel, started);
    }
    return outcome;
  }

  private body(chunk: Chunk, args: defined[], stopTime: number): void {
    xpcall(
      () => {
        this.outcome = { kind: "returned", values: pack(chunk(spread(args, 1, args.size()))) };
      },
      (thrown) => {
        const frames = framesOf(coroutine.running());
        const timedOut = typeIs(thrown, "string") && thrown.find(WATCHDOG_MESSAGE, 1, true)[0] !== undefined;
        this.outcome = timedOut ? { kind: "timeout", frames } : { kind: "threw", thrown, frames };
      },
    );
    // The watchdog can stop the handler too, and running out of memory can skip it.
    if (this.outcome !== undefined || os.clock() >= stopTime) return;
    this.outcome = { kind: "threw", thrown: "The code ran out of memory or stack space.", frames: [] };
  }
}
