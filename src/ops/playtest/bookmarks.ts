import type { OperationContext } from "../context.js";

/** How far callers have read the logs of each editor's latest playtest. */
class Bookmarks {
  readonly byEditor = new Map<string, { testStart: number; sequences: Map<string, number> }>();

  async close(): Promise<void> {
    this.byEditor.clear();
  }
}

export interface Bookmark {
  /** The start of the test, until it is moved. */
  readonly sequence: number;
  moveTo(sequence: number): void;
}

/** The caller's place in the logs of the latest playtest, for one purpose. */
export function bookmarkOf(context: OperationContext, editorId: string, ...purpose: unknown[]): Bookmark {
  const { byEditor } = context.keep("log bookmarks", () => new Bookmarks());
  const testStart = context.link.logs.testStart(editorId);
  const known = byEditor.get(editorId);
  const sequences = known?.testStart === testStart ? known.sequences : new Map<string, number>();
  byEditor.set(editorId, { testStart, sequences });
  const key = JSON.stringify([context.callerId, ...purpose]);
  return { sequence: sequences.get(key) ?? testStart, moveTo: (sequence) => void sequences.set(key, sequence) };
}
