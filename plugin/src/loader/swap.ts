import type { HubMessage, WireError } from "../../../src/core/link-protocol";
import { readableText } from "../shared/utf8";
import type { BundleSlot } from "./bundle-slot";
import type { CallTable } from "./calls";
import type { Prover } from "./config";
import type { Stream } from "./stream";
import { sleep } from "./timers";

type SwapMessage = Extract<HubMessage, { type: "swap" }>;

const IDLE_CHECK_SECONDS = 0.1;

/** Replaces the bundle with one that the hub has signed, at a moment when nothing is running. */
export class Swapper {
  /** The newest request; one that it replaces gives up. */
  private wanted?: SwapMessage;

  constructor(
    private readonly slot: BundleSlot,
    private readonly calls: CallTable,
    private readonly prove: Prover,
    /** Why this copy of the plugin never swaps. */
    private readonly forbiddenBecause: WireError | undefined,
  ) {}

  /** Swaps at once if the plugin is idle, so that the calls behind this message meet the new bundle. */
  request(stream: Stream, message: SwapMessage): void {
    task.spawn(() => {
      const { id } = message;
      const failure = this.forbiddenBecause ?? this.swapWhenIdle(message);
      if (this.wanted === message) this.wanted = undefined;
      stream.send(failure ? { type: "error", id, error: failure } : { type: "result", id });
    });
  }

  /** With no id, whichever swap is waiting. */
  cancel(id?: number): void {
    if (id === undefined || this.wanted?.id === id) this.wanted = undefined;
  }

  private swapWhenIdle(message: SwapMessage): WireError | undefined {
    if (message.signature !== this.prove(["bundle", message.source])) {
      return { code: "refused", message: "The bundle is not signed with this plugin's secret." };
    }
    this.wanted = message;
    while (this.calls.count() > 0 || this.slot.isBusy()) {
      sleep(IDLE_CHECK_SECONDS);
      if (os.clock() > message.deadline) {
        return { code: "timeout", message: "The plugin was never idle, so it keeps its bundle." };
      }
      if (this.wanted !== message) return { code: "cancelled", message: "The plugin keeps its bundle." };
    }
    const [isSwapped, problem] = pcall(() => this.slot.swap(message.source, message.hash));
    if (isSwapped) return undefined;
    return { code: "failed", message: `The new bundle does not load: ${readableText(tostring(problem))}` };
  }
}
