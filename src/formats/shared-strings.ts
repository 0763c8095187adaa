import { createHash } from "node:crypto";
import { bytesOfString, type StoredString } from "../core/values.js";

export interface SharedString {
  readonly hash: Uint8Array;
  readonly value: StoredString;
}

/** The table of shared strings of a file that is being written. Equal values get one entry. */
export class SharedStringTable {
  readonly entries: SharedString[] = [];
  private readonly byValue = new Map<StoredString, number>();
  private readonly byDigest = new Map<string, number>();

  /** Appends an entry of the original file, under the hash that it had. */
  keep(entry: SharedString): void {
    if (!this.byValue.has(entry.value)) this.byValue.set(entry.value, this.entries.length);
    this.entries.push(entry);
  }

  indexOf(value: StoredString): number {
    const known = this.byValue.get(value);
    if (known !== undefined) return known;
    const hash = createHash("sha256").update(bytesOfString(value)).digest().subarray(0, 16);
    const digest = hash.toString("latin1");
    const index = this.byDigest.get(digest) ?? this.entries.push({ hash, value }) - 1;
    this.byDigest.set(digest, index);
    this.byValue.set(value, index);
    return index;
  }
}
