import type { LogLine } from "../../core/link-protocol.js";
import type { ConnectionInfo } from "./connection.js";

export interface LogEntry extends LogLine {
  /** Rises with every line that the hub hears, from any source. A repeat moves its entry to the end. */
  sequence: number;
}

/** The output of one DataModel. It outlives the connection. */
export interface LogSource {
  info: ConnectionInfo;
  entries: LogEntry[];
  /** Lines dropped here or in the plugin, and the sequence at which the newest of them stood. */
  lost: number;
  lostAt: number;
  characters: number;
}

// Each source has its own room, so a noisy client cannot push out the server's one error.
const MAX_ENTRIES = 25_000;
const MAX_CHARACTERS = 4_000_000;
const MAX_SOURCES = 32;
/** Dropping a tenth at a time keeps the cost of a line constant. */
const KEPT_SHARE = 0.9;

function trim(source: LogSource): void {
  const { entries } = source;
  if (entries.length <= MAX_ENTRIES && source.characters <= MAX_CHARACTERS) return;
  let dropped = 0;
  while (entries.length - dropped > MAX_ENTRIES * KEPT_SHARE || source.characters > MAX_CHARACTERS * KEPT_SHARE) {
    const entry = entries[dropped++];
    source.characters -= entry.text.length;
    source.lost += entry.count;
    source.lostAt = Math.max(source.lostAt, entry.sequence);
  }
  entries.splice(0, dropped);
}

export class LogStore {
  /** The sequence of the newest line. */
  newest = 0;
  /** The source that was heard longest ago comes first. */
  readonly #sources = new Map<string, LogSource>();

  sources(): LogSource[] {
    return [...this.#sources.values()];
  }

  add(info: ConnectionInfo, lines: LogLine[], lost: number): void {
    const source = this.#touch(info);
    if (lost > 0) {
      source.lost += lost;
      source.lostAt = ++this.newest;
    }
    for (const line of lines) {
      const last = source.entries.at(-1);
      if (last?.text === line.text && last.level === line.level) {
        Object.assign(last, { count: last.count + line.count, time: line.time, sequence: ++this.newest });
      } else {
        source.entries.push({ ...line, sequence: ++this.newest });
        source.characters += line.text.length;
      }
    }
    trim(source);
  }

  #touch(info: ConnectionInfo): LogSource {
    const source = this.#sources.get(info.id) ?? { info, entries: [], lost: 0, lostAt: 0, characters: 0 };
    source.info = info;
    this.#sources.delete(info.id);
    this.#sources.set(info.id, source);
    if (this.#sources.size > MAX_SOURCES) {
      const sources = this.sources();
      const expendable = sources.find((old) => old !== source && old.info.role !== "edit") ?? sources[0];
      this.#sources.delete(expendable.info.id);
    }
    return source;
  }
}
