import type { LogLine, PlaceFacts, PluginIdentity, Transport } from "../../core/link-protocol.js";
import type { Role } from "../../core/places.js";

export interface ConnectionInfo extends PluginIdentity {
  place: PlaceFacts;
  transport: Transport;
  /** `stalled`: connected but not answering, as behind a modal dialog or a busy loop. */
  state: "ready" | "stalled" | "reconnecting";
  pingMs?: number;
  /** Of the bundle that is running. */
  bundleHash: string;
}

/** One DataModel with the plugin in it. Its id is that of its place's label. */
export interface Connection {
  readonly id: string;
  readonly info: ConnectionInfo;
  /** Whether the plugin answers in time. An answer brings `info` and the logs up to date. */
  ping(timeoutMs: number): Promise<boolean>;
  /** Swaps in the bundle that is built, as soon as the plugin has no call running. */
  reload(options: { deadline: number; signal?: AbortSignal }): Promise<void>;
}

export interface LogEntry extends LogLine {
  /** Rises with every line that the hub hears, from any source. A repeat moves its entry to the end. */
  sequence: number;
  trace?: string;
}

/** Whose output it is. */
export interface LogOrigin {
  /** The edit DataModel that it belongs to. */
  editorId: string;
  role: Role;
  player?: string;
}

/** The output of one DataModel. */
export interface Log {
  readonly origin: LogOrigin;
  readonly entries: readonly LogEntry[];
  /** Lines dropped in the hub or in the plugin. */
  readonly lost: number;
  /** The sequence at which the newest of them stood. */
  readonly lostAt: number;
}

export interface Logs {
  /** The sequence of the newest line. */
  readonly newest: number;
  /** Those of an edit DataModel and its playtests, ended ones too. */
  sourcesOf(editorId: string): Log[];
  /** The cursor before the first line of an editor's latest playtest. */
  testStart(editorId: string): number;
}

/** The hub's end of the plugin link, as operations see it. */
export interface Link {
  readonly logs: Logs;
  connections(): Connection[];
  locate(connection: Connection): LogOrigin;
  /** Why a plugin has lately failed to connect, with the fix. */
  refusal(): string | undefined;
}
