export type MemoryKind = "hashmap" | "sortedmap" | "queue";

export interface MemoryItem {
  json: string;
  /** On the backend's clock, like `hiddenUntil`. */
  expires: number;
  /** In a queue, the priority. */
  sortKey?: string | number;
  /** Set on an item of a queue that has been read. */
  lease?: { id: string; hiddenUntil: number };
}

export const MAX_EXPIRATION_SECONDS: number = 45 * 24 * 3600;

/** Hash maps, sorted maps and queues, all as items by key. */
export class MemoryStores {
  readonly byKind: Record<MemoryKind, Map<string, Map<string, MemoryItem>>> = {
    hashmap: new Map(),
    sortedmap: new Map(),
    queue: new Map(),
  };

  constructor(private readonly now: () => number) {}

  /** The live items, to read or change. */
  items(kind: MemoryKind, name: string): Map<string, MemoryItem> {
    const items = this.byKind[kind].get(name) ?? new Map<string, MemoryItem>();
    this.byKind[kind].set(name, items);
    const now = this.now();
    for (const [key, { expires }] of items) if (expires <= now) items.delete(key);
    return items;
  }

  get usedBytes(): number {
    const now = this.now();
    let bytes = 0;
    for (const stores of Object.values(this.byKind)) {
      for (const items of stores.values()) {
        for (const { json, expires } of items.values()) if (expires > now) bytes += Buffer.byteLength(json);
      }
    }
    return bytes;
  }
}
