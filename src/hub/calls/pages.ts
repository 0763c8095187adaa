import { randomBytes } from "node:crypto";
import { LRUCache } from "lru-cache";
import { StudlinkError } from "../../core/errors.js";

const CHARACTERS_KEPT = 64 * 2 ** 20;
const FOOTER_BYTES = 90;

/** Cuts replies to a budget, and keeps what was cut so that reading on never runs the work again. */
export class PageStore {
  readonly #rests = new LRUCache<string, string>({
    max: 1000,
    maxSize: CHARACTERS_KEPT,
    // One text past the limit still gets in, at the cost of all the others.
    sizeCalculation: (text) => Math.min(text.length, CHARACTERS_KEPT),
  });
  /** A cursor from before the hub restarted must not find another text. */
  readonly #prefix = `p${randomBytes(2).toString("hex")}-`;
  #count = 0;

  fit(text: string, budget: number): string {
    if (text.length <= budget && Buffer.byteLength(text) <= budget) return text;
    const { read } = new TextEncoder().encodeInto(text, new Uint8Array(budget - FOOTER_BYTES));
    const lineEnd = text.lastIndexOf("\n", read);
    const isWholeLines = lineEnd > read / 2;
    const rest = text.slice(isWholeLines ? lineEnd + 1 : read);
    const cursor = `${this.#prefix}${++this.#count}`;
    this.#rests.set(cursor, rest);
    const footer = `[cut${isWholeLines ? "" : " mid-line"}, ${Buffer.byteLength(rest)} bytes more: job {"cursor":"${cursor}"}]`;
    return `${text.slice(0, isWholeLines ? lineEnd : read)}\n${footer}`;
  }

  rest(cursor: string): string {
    const rest = this.#rests.get(cursor);
    if (rest !== undefined) return rest;
    throw new StudlinkError("not_found", `No cut reply has the cursor ${JSON.stringify(cursor)}.`, {
      hint: "Old text is dropped as new text comes. Run the call again, with a larger budget if need be.",
    });
  }
}
