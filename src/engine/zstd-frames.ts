const MAGIC = 0xfd2fb528;
const MAX_BLOCK_BYTES: number = 128 * 1024;
/** A single segment, whose size follows in four bytes. */
const DESCRIPTOR = 0b1010_0000;
const RAW_BLOCK = 0;
const REPEAT_BLOCK = 1;

/** A valid Zstandard frame in which only blocks of one repeated byte are any smaller. Node 20 has no compressor. */
export function zstdFrame(data: Uint8Array): Buffer {
  const header = Buffer.alloc(9);
  header.writeUInt32LE(MAGIC);
  header[4] = DESCRIPTOR;
  header.writeUInt32LE(data.length, 5);
  const parts: Uint8Array[] = [header];
  for (let start = 0; start === 0 || start < data.length; start += MAX_BLOCK_BYTES) {
    const block = data.subarray(start, start + MAX_BLOCK_BYTES);
    const isRepeat = block.length > 1 && block.every((byte) => byte === block[0]);
    const isLast = start + MAX_BLOCK_BYTES >= data.length;
    const blockHeader = Buffer.alloc(3);
    blockHeader.writeUIntLE((block.length << 3) | ((isRepeat ? REPEAT_BLOCK : RAW_BLOCK) << 1) | Number(isLast), 0, 3);
    parts.push(blockHeader, isRepeat ? block.subarray(0, 1) : block);
  }
  return Buffer.concat(parts);
}

/** The size that a frame says its content has; undefined when it does not say, or is no frame. */
export function zstdContentSize(frame: Buffer): number | undefined {
  if (frame.length < 6 || frame.readUInt32LE() !== MAGIC) return undefined;
  const isSingleSegment = (frame[4] >> 5) & 1;
  const width = [isSingleSegment, 2, 4, 8][frame[4] >> 6];
  const offset = 6 - isSingleSegment + [0, 1, 2, 4][frame[4] & 3];
  if (width === 0 || frame.length < offset + width) return undefined;
  if (width === 8) return Number(frame.readBigUInt64LE(offset));
  return frame.readUIntLE(offset, width) + (width === 2 ? 256 : 0);
}
