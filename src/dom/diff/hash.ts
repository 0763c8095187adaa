/** Hashes are 52-bit integers, so that they are plain numbers and two of them add exactly. */
const RANGE = 2 ** 52;
const WORD = 2 ** 32;
const bits = new DataView(new ArrayBuffer(8));

function scramble(word: number, multiplier: number): number {
  const first = Math.imul(word ^ (word >>> 16), multiplier);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

function absorb(hash: number, low: number, high: number): number {
  const left = scramble(scramble(hash >>> 0, 0x85ebca6b) ^ low, 0x9e3779b1);
  const right = scramble((((hash / WORD) | 0) + left + scramble(high + 1, 0x27d4eb2f)) | 0, 0x165667b1);
  return (right >>> 12) * WORD + ((left ^ scramble(right, 0x85ebca6b)) >>> 0);
}

/** Depends on the order. */
export function combine(first: number, second: number): number {
  return absorb(first, second >>> 0, (second / WORD) | 0);
}

/** Does not depend on the order. */
export function sum(first: number, second: number): number {
  const total = first + second;
  return total >= RANGE ? total - RANGE : total;
}

function hashUnits(length: number, unitAt: (index: number) => number): number {
  let left = length;
  let right = ~length;
  for (let index = 0; index < length; index++) {
    const unit = unitAt(index);
    left = Math.imul(left ^ unit ^ (left >>> 15), 0x9e3779b1);
    right = Math.imul(right ^ unit ^ (right >>> 13), 0x5f356495);
  }
  return absorb(length, left, right);
}

/** Values that `valuesEqual` calls equal have one hash. */
export function hashValue(value: unknown): number {
  if (typeof value === "number") {
    if (Number.isNaN(value)) return 1;
    bits.setFloat64(0, value + 0);
    return absorb(2, bits.getInt32(0), bits.getInt32(4));
  }
  if (value instanceof Uint8Array)
    return combine(
      3,
      hashUnits(value.length, (index) => value[index]),
    );
  if (typeof value !== "object" || value === null) {
    const text = String(value);
    return hashUnits(text.length, (index) => text.charCodeAt(index));
  }
  const parts: unknown[] = Array.isArray(value)
    ? value
    : Object.entries(value)
        .sort()
        .map(([, part]) => part);
  let hash = 4;
  for (const part of parts) hash = combine(hash, hashValue(part));
  return hash;
}
