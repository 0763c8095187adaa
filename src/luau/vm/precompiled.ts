import { createHash } from "node:crypto";
import { readAsset } from "../../core/assets.js";

export const BYTECODE_ASSET = "bytecode.bin";
export const BYTECODE_INDEX_ASSET = "bytecode.json";

/** Where each source's bytecode starts and ends, by `sourceKey`. */
export type BytecodeIndex = Record<string, [start: number, end: number]>;

let stored: { index: BytecodeIndex; bytes: Uint8Array } | undefined;

export function sourceKey(source: string): string {
  return createHash("sha256").update(source).digest("base64");
}

/** What the build has compiled ahead of time, since every engine would otherwise compile the plugin as it starts. */
export function precompiled(source: string): Uint8Array | undefined {
  stored ??= { index: JSON.parse(String(readAsset(BYTECODE_INDEX_ASSET))), bytes: readAsset(BYTECODE_ASSET) };
  const range = stored.index[sourceKey(source)];
  return range && stored.bytes.subarray(...range);
}
