import { createHash } from "node:crypto";
import { StudlinkError } from "../../core/errors.js";

// A source is any bytes. In Node, a byte that is not UTF-8 is the lone surrogate U+DC00 + byte, so that the text
// around it can be searched and edited and the byte still goes back as it came.

const RAW_BYTE_BASE = 0xdc00;
const LONE_SURROGATE = /(\p{Surrogate})/u;

/** A source as JSON can carry it: runs of text, and numbers for the bytes between them. */
export type SourcePieces = (string | number)[];

export function joinPieces(pieces: SourcePieces): string {
  return pieces
    .map((piece) => (typeof piece === "string" ? piece : String.fromCharCode(RAW_BYTE_BASE + piece)))
    .join("");
}

export function splitPieces(source: string): SourcePieces {
  return source.split(LONE_SURROGATE).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const byte = piece.charCodeAt(0) - RAW_BYTE_BASE;
    if (byte >= 0x80 && byte <= 0xff) return byte;
    throw new StudlinkError("bad_input", `The new text holds half of a character: ${JSON.stringify(piece)}.`);
  });
}

export function countRawBytes(source: string): number {
  return (splitPieces(source).length - 1) / 2;
}

export function bytesOfSource(source: string): Buffer {
  return Buffer.concat(
    splitPieces(source).map((piece) => (typeof piece === "string" ? Buffer.from(piece) : Buffer.of(piece))),
  );
}

/** Names a text by its content. Digits cost fewer tokens than letters. */
export function revisionOf(source: string): string {
  const digest = createHash("sha256").update(bytesOfSource(source)).digest();
  return `r${String(digest.readUIntBE(0, 6) % 1e9).padStart(9, "0")}`;
}
