import type { LogLine } from "../../core/link-protocol.js";
import type { LogOrigin, Logs } from "../../ops/link/service.js";
import { LogSource } from "./log-source.js";

const MAX_SOURCES = 32;

/** The output of every DataModel that has connected. It outlives connections, and so playtests. */
export class LogStore implements Logs {
  newest = 0;
  /** By connection id. The source that was heard longest ago comes first. */
  readonly #sources = new Map<string, LogSource>();
  readonly #testStarts = new Map<string, number>();

  noteTestStart(editorId: string): void {
    this.#testStarts.set(editorId, this.newest);
  }

  testStart(editorId: string): number {
    return this.#testStarts.get(editorId) ?? 0;
  }

  sourcesOf(editorId: string): LogSource[] {
    return [...this.#sources.values()].filter(({ origin }) => origin.editorId === editorId);
  }

  add(id: string, origin: LogOrigin, lines: LogLine[], lost: number): void {
    const source = this.#sources.get(id) ?? new LogSource(origin);
    // A playtest's DataModel may learn of its editor and its player only after its first lines.
    source.origin = origin;
    this.#sources.delete(id);
    if (this.#sources.size >= MAX_SOURCES) {
      const all = [...this.#sources];
      const [expendable] = all.find(([, old]) => old.origin.role !== "edit") ?? all[0];
      this.#sources.delete(expendable);
    }
    this.#sources.set(id, source);
    if (lost > 0) source.noteLoss(lost, ++this.newest);
    for (const line of lines) source.add({ ...line, sequence: ++this.newest });
  }
}
