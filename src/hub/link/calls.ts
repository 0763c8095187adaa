import { type ErrorCode, EXIT_CODES, StudlinkError } from "../../core/errors.js";
import type { CancelReason, WireError } from "../../core/link-protocol.js";
import { MAX_MESSAGE_BYTES, MAX_OPEN_CALLS } from "./limits.js";

export interface CallOptions {
  /** In `Date.now()` terms. */
  deadline: number;
  signal?: AbortSignal;
  onEvent?(event: unknown): void;
}

/** What the table needs of a connection. */
export interface CallRoute {
  isOpen(): boolean;
  send(json: string): void;
  /** A time in `Date.now()` terms as the plugin's clock will show it. */
  pluginTime(time: number): number;
  /** Why there is no answer, as far as the link can tell. */
  silence(): string;
}

export interface CallMessage {
  type: "call" | "swap";
  /** The message's other fields. */
  fields: object;
  write: boolean;
}

interface OpenCall {
  id: number;
  type: CallMessage["type"];
  /** The JSON of the fields, without its opening brace. */
  tail: string;
  write: boolean;
  /** When the plugin must stop, in `Date.now()` terms. */
  stopAt: number;
  isSent: boolean;
  stopReason?: CancelReason;
  timer?: NodeJS.Timeout;
  options: CallOptions;
  onAbort(): void;
  resolve(value: unknown): void;
  reject(error: StudlinkError): void;
}

/** The plugin stops a little early, so that its own account of the call arrives by the deadline. */
const MAX_LEAD_MS = 250;
const LAST_WORD_MS = 500;
const MAX_TIMER_MS = 2 ** 31 - 1;

function unknownOutcome(cause: string): StudlinkError {
  return new StudlinkError("outcome_unknown", `${cause} The write may or may not have happened.`, {
    hint: "Read the place before you try again.",
  });
}

/** The calls of one connection that have no answer yet. Each is settled by its deadline, whatever the plugin does. */
export class CallTable {
  readonly #route: CallRoute;
  readonly #open = new Map<number, OpenCall>();
  #lastId = 0;

  constructor(route: CallRoute) {
    this.#route = route;
  }

  start({ type, fields, write }: CallMessage, options: CallOptions): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const tail = JSON.stringify(fields).slice(1);
      this.#checkLimits(tail);
      const timeLeft = options.deadline - Date.now();
      const lead = Math.min(MAX_LEAD_MS, timeLeft / 10);
      const call: OpenCall = {
        id: ++this.#lastId,
        type,
        tail,
        write,
        stopAt: options.deadline - lead,
        isSent: false,
        options,
        onAbort: () => this.#stop(call, Date.now() >= call.stopAt ? "timeout" : "cancelled"),
        resolve,
        reject,
      };
      this.#open.set(call.id, call);
      if (timeLeft <= 0 || options.signal?.aborted) return call.onAbort();
      options.signal?.addEventListener("abort", call.onAbort);
      call.timer = setTimeout(() => this.#stop(call, "timeout"), Math.min(timeLeft - lead, MAX_TIMER_MS));
      this.#send(call);
    });
  }

  sendWaiting(): void {
    for (const call of this.#open.values()) if (!call.isSent) this.#send(call);
  }

  emit(id: number, event: unknown): void {
    this.#open.get(id)?.options.onEvent?.(event);
  }

  resolve(id: number, value: unknown): void {
    this.#take(id)?.resolve(value);
  }

  reject(id: number, error: WireError): void {
    const code = Object.hasOwn(EXIT_CODES, error.code) ? (error.code as ErrorCode) : "internal";
    this.#take(id)?.reject(StudlinkError.fromData({ ...error, code }));
  }

  /** The plugin has forgotten its calls. Reads can be sent again; writes never are. */
  restart(cause: string): void {
    for (const call of this.#open.values()) {
      if (call.isSent && call.write) this.#take(call.id)?.reject(unknownOutcome(cause));
      else if (call.stopReason) this.#giveUp(call);
      else call.isSent = false;
    }
  }

  failAll(cause: string): void {
    this.restart(cause);
    for (const id of this.#open.keys()) this.#take(id)?.reject(new StudlinkError("no_studio", cause));
  }

  #checkLimits(json: string): void {
    if (this.#open.size >= MAX_OPEN_CALLS) {
      throw new StudlinkError("too_large", `${MAX_OPEN_CALLS} calls to this place are already waiting.`, {
        hint: "Wait for some to finish, or put many steps in one `batch`.",
      });
    }
    if (Buffer.byteLength(json) > MAX_MESSAGE_BYTES) {
      throw new StudlinkError("too_large", `The request is over the limit of ${MAX_MESSAGE_BYTES / 2 ** 20} MiB.`);
    }
  }

  #send(call: OpenCall): void {
    if (!this.#route.isOpen()) return;
    call.isSent = true;
    const deadline = this.#route.pluginTime(call.stopAt);
    this.#route.send(`{"type":"${call.type}","id":${call.id},"deadline":${deadline},${call.tail}`);
  }

  #stop(call: OpenCall, reason: CancelReason): void {
    if (call.stopReason) return;
    call.stopReason = reason;
    if (!call.isSent) {
      this.#giveUp(call);
      return;
    }
    this.#route.send(JSON.stringify({ type: "cancel", id: call.id, reason }));
    clearTimeout(call.timer);
    const lastWord = LAST_WORD_MS + (reason === "timeout" ? Math.max(0, call.options.deadline - Date.now()) : 0);
    // Waiting for the event loop's next turn lets an answer that is already in the socket count.
    call.timer = setTimeout(() => setImmediate(() => this.#giveUp(call)), lastWord);
  }

  #giveUp(call: OpenCall): void {
    const code = call.stopReason ?? "timeout";
    const what = code === "timeout" ? "The call ran out of time" : "The call was cancelled";
    const cause = call.isSent ? `${what} with no answer: ${this.#route.silence()}.` : `${what} before it started.`;
    this.#take(call.id)?.reject(call.isSent && call.write ? unknownOutcome(cause) : new StudlinkError(code, cause));
  }

  #take(id: number): OpenCall | undefined {
    const call = this.#open.get(id);
    if (!call) return undefined;
    this.#open.delete(id);
    clearTimeout(call.timer);
    call.options.signal?.removeEventListener("abort", call.onAbort);
    return call;
  }
}
