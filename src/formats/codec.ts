import { StudlinkError } from "../core/errors.js";
import { asBuffer } from "../core/values.js";
import { ROOT, type Store } from "../dom/store.js";
import { getClass } from "../reflection/index.js";
import { BINARY_MAGIC } from "./binary/chunks.js";
import { readBinary } from "./binary/read.js";
import { writeBinary } from "./binary/write.js";
import { type Encoding, FORMATS, type Format, formatOf, type Kind } from "./file-types.js";
import { corrupt } from "./limits.js";
import { type WriteOptions, WritePlan } from "./write-plan.js";
import { readXml } from "./xml/read.js";
import { writeXml } from "./xml/write.js";

export const PIECE_BYTES = 1 << 18;

export interface ParsedDocument {
  store: Store;
  kind: Kind;
  /** How the content is encoded, whatever the file's name says. */
  format: Format;
}

/** Things that are often mistaken for a place, by how they start. */
const LOOKALIKES: readonly [RegExp, string][] = [
  [/^$/, "it is empty"],
  [/^version https:\/\/git-lfs/, "it is a Git LFS pointer; run `git lfs pull` to get the real file"],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: the magic number of gzip
  [/^\x1f\x8b/, "it is compressed with gzip; unpack it first"],
  [/^PK/, "it is a zip archive; unpack it first"],
  [/^\s*<(!doctype html|html)/i, "it is a web page"],
  [/^\s*[[{]/, "it looks like JSON; a Rojo project's name ends in .project.json"],
];

const BYTE_ORDER_MARKS = { "\xef\xbb\xbf": "utf-8", "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be" };

/** The encoding of a file, from its first bytes. */
export function encodingOf(start: Buffer): Encoding {
  const text = start.toString("latin1", 0, 1024);
  if (text.startsWith(BINARY_MAGIC)) return "binary";
  const lookalike = LOOKALIKES.find(([pattern]) => pattern.test(text));
  if (!lookalike && /^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*</.test(text)) return "xml";
  throw corrupt(`not a Roblox place or model: ${lookalike?.[1] ?? "it starts with neither <roblox! nor XML"}`);
}

function* asUtf8(pieces: Iterable<Buffer>): Generator<Buffer> {
  let isFirst = true;
  let decoder: TextDecoder | undefined;
  for (let piece of pieces) {
    const mark =
      isFirst && Object.entries(BYTE_ORDER_MARKS).find(([bytes]) => piece.toString("latin1", 0, 3).startsWith(bytes));
    isFirst = false;
    if (mark) {
      piece = piece.subarray(mark[0].length);
      if (mark[1] !== "utf-8") decoder = new TextDecoder(mark[1]);
    }
    yield decoder ? Buffer.from(decoder.decode(piece, { stream: true })) : piece;
  }
}

function* slices(bytes: Buffer): Generator<Buffer> {
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

/** Nothing in a file says whether it is a place, so without `kind` it is one when it holds a Workspace or only services. */
function parsed(store: Store, encoding: Encoding, kind: Kind | undefined): ParsedDocument {
  const classNames = store.children(ROOT).map((id) => store.className(id));
  const looksLikePlace = (): boolean =>
    classNames.includes("Workspace") || (classNames.length > 0 && classNames.every((name) => getClass(name)?.service));
  const found = kind ?? (looksLikePlace() ? "place" : "model");
  return { store, kind: found, format: formatOf(found, encoding) };
}

export function parseXmlPieces(pieces: Iterable<Buffer>, kind?: Kind): ParsedDocument {
  return parsed(readXml(asUtf8(pieces)), "xml", kind);
}

/** Reads any of the four formats. The store keeps views of `bytes`, so do not change them. */
export function parseDocument(bytes: Uint8Array, kind?: Kind): ParsedDocument {
  const buffer = asBuffer(bytes);
  return encodingOf(buffer) === "xml"
    ? parseXmlPieces(slices(buffer), kind)
    : parsed(readBinary(buffer), "binary", kind);
}

export function encode(plan: WritePlan, format: Format): Iterable<Uint8Array> {
  const { kind, encoding } = FORMATS[format];
  return encoding === "xml" ? writeXml(plan) : writeBinary(plan, kind === "place");
}

/** The bytes of a file that holds the store, or some of its subtrees. */
export function serialize(store: Store, options: WriteOptions & { format: Format }): Buffer {
  return Buffer.concat([...encode(new WritePlan(store, options, options.roots === undefined), options.format)]);
}

/** Binary where that needs no guess. Otherwise XML, which can leave a value out and holds elements of unknown type. */
export function serializeLosslessly(store: Store, kind: Kind, options: WriteOptions = {}): Buffer {
  try {
    return serialize(store, { ...options, format: formatOf(kind, "binary") });
  } catch (error) {
    if (!(error instanceof StudlinkError) || error.code !== "refused") throw error;
    return serialize(store, { ...options, format: formatOf(kind, "xml") });
  }
}
