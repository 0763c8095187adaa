import type { Log, LogEntry, LogOrigin } from "../../ops/link/service.js";

const MAX_ENTRIES = 25_000;
const MAX_CHARACTERS = 4_000_000;
const MAX_TRACE_CHARACTERS = 4000;
/** Dropping a tenth at a time keeps the cost of a line constant. */
const KEPT_SHARE = 0.9;

function sizeOf({ text, trace }: LogEntry): number {
  return text.length + (trace?.length ?? 0);
}

/** Each DataModel has its own room, so a noisy client cannot push out the server's one error. */
export class LogSource implements Log {
  origin: LogOrigin;
  readonly entries: LogEntry[] = [];
  lost = 0;
  lostAt = 0;
  #characters = 0;
  /** The error whose stack is arriving, a line at a time. */
  #traced?: LogEntry;

  constructor(origin: LogOrigin) {
    this.origin = origin;
  }

  noteLoss(count: number, sequence: number): void {
    this.lost += count;
    this.lostAt = Math.max(this.lostAt, sequence);
  }

  add(line: LogEntry): void {
    const last = this.entries.at(-1);
    if (line.level === "info" && this.#traced) {
      this.#addToTrace(this.#traced, line.count > 1 ? `${line.text} *${line.count}` : line.text);
    } else if (line.level === "info" && line.text === "Stack Begin" && last?.level === "error") {
      this.#traced = last;
    } else {
      this.#traced = undefined;
      this.entries.push(line);
      this.#characters += sizeOf(line);
      this.#foldRepeat();
      this.#trim();
    }
  }

  #addToTrace(entry: LogEntry, text: string): void {
    if (text === "Stack End") {
      this.#traced = undefined;
      this.#foldRepeat();
    } else if ((entry.trace?.length ?? 0) < MAX_TRACE_CHARACTERS) {
      this.#characters -= sizeOf(entry);
      entry.trace = entry.trace === undefined ? text : `${entry.trace}\n${text}`;
      this.#characters += sizeOf(entry);
    }
  }

  #foldRepeat(): void {
    const [before, last] = this.entries.slice(-2);
    if (!last || before.text !== last.text || before.level !== last.level || before.trace !== last.trace) return;
    last.count += before.count;
    this.#characters -= sizeOf(before);
    this.entries.splice(-2, 1);
  }

  #trim(): void {
    const { entries } = this;
    if (entries.length <= MAX_ENTRIES && this.#characters <= MAX_CHARACTERS) return;
    let dropped = 0;
    while (entries.length - dropped > MAX_ENTRIES * KEPT_SHARE || this.#characters > MAX_CHARACTERS * KEPT_SHARE) {
      const entry = entries[dropped++];
      this.#characters -= sizeOf(entry);
      this.noteLoss(entry.count, entry.sequence);
    }
    entries.splice(0, dropped);
  }
}
