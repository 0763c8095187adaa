import type { PluginCalls } from "../../generated/calls";
import type { Journal } from "./journal";
import type { Write } from "./write";

/** What a handler knows of the request that it serves. */
export interface Call {
  /** The same for every call of one MCP client or API connection. */
  readonly callerId: string;
  /** Every change to the place goes through here, so that a write that fails leaves nothing behind. */
  readonly journal: Journal;
  /** The undo step that the journal belongs to. Only handlers that manage undo themselves need it. */
  readonly write: Write;
  /** Call once per item of a long walk. Yields when the frame has run long; fails once cancelled or out of time. */
  pace(): void;
  /** Fails once the call is cancelled or out of time, and never yields. For loops that wait by themselves. */
  checkAlive(): void;
  isCancelled(): boolean;
  secondsLeft(): number;
  /** Sends a value to the `onEvent` of the Node side while the handler runs. */
  emit(event: unknown): void;
}

export interface Handler {
  name: string;
  run: (args: never, call: Call) => unknown;
}

/** Declares the plugin's side of an operation or plugin call. It is the default export of a file under `handlers`. */
export function handler<Name extends keyof PluginCalls>(
  name: Name,
  run: (args: PluginCalls[Name]["input"], call: Call) => PluginCalls[Name]["output"],
): Handler {
  return { name, run };
}
