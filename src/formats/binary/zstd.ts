import { decompress } from "fzstd";
import { ByteReader } from "../../core/bytes.js";
import { messageOf } from "../../core/errors.js";
import { corrupt } from "../limits.js";

const MAGIC = 0xfd2fb528;
const MAX_BLOCK_BYTES = 128 * 1024;
const RUN_BLOCK = 1;
const COMPRESSED_BLOCK = 2;
/** Compressors do not cut blocks this small, on average. */
const MIN_BLOCK_BYTES = 2048;

export function isZstd(data: Buffer): boolean {
  return data.length >= 4 && data.readUInt32LE(0) === MAGIC;
}

/** The decoder does not stop at the end of its buffer, so a frame that cannot be `size` bytes is refused first. */
export function checkZstdFrame(data: Buffer, size: number): void {
  const reader = new ByteReader(data, 4);
  const descriptor = reader.u8();
  const isSingleSegment = (descriptor & 0x20) !== 0;
  reader.skip((isSingleSegment ? 0 : 1) + [0, 1, 2, 4][descriptor & 3]);
  const sizeField = reader.bytes([isSingleSegment ? 1 : 0, 2, 4, 8][descriptor >> 6]);
  const statedSize = sizeField.reduceRight((sum, byte) => sum * 256 + byte, 0) + (sizeField.length === 2 ? 256 : 0);
  let least = 0;
  let most = 0;
  for (let isLast = false; !isLast; ) {
    const header = data.readUIntLE(reader.skip(3), 3);
    const type = (header >> 1) & 3;
    isLast = (header & 1) === 1;
    reader.skip(type === RUN_BLOCK ? 1 : header >> 3);
    least += type === COMPRESSED_BLOCK ? MIN_BLOCK_BYTES : header >> 3;
    most += type === COMPRESSED_BLOCK ? MAX_BLOCK_BYTES : header >> 3;
  }
  const checksumBytes = descriptor & 4;
  const fits = size <= most && least <= size + MAX_BLOCK_BYTES && (sizeField.length === 0 || statedSize === size);
  if (!fits || reader.remaining !== checksumBytes) throw corrupt(`its zstd data does not unpack to ${size} bytes`);
}

export function decompressZstd(data: Buffer, size: number): Uint8Array {
  const output = new Uint8Array(size);
  try {
    if (size > 0) decompress(data, output);
  } catch (error) {
    throw corrupt(`its zstd data is corrupt (${messageOf(error)})`);
  }
  return output;
}
