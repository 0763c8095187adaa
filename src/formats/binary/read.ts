import { ByteReader } from "../../core/bytes.js";
import { type InstanceId, NO_INSTANCE, type StoredType } from "../../core/values.js";
import type { ClassTable } from "../../dom/class-table.js";
import { type FileExtras, ROOT, Store } from "../../dom/store.js";
import { storedProperty } from "../../reflection/index.js";
import { checkLimit, corrupt, within } from "../limits.js";
import { ChunkSource, CODECS, typeWithId } from "./chunk-source.js";
import { type Chunk, splitChunks } from "./chunks.js";
import { NO_REFERENT, type ReadContext, readReferents } from "./list-codecs.js";

const KNOWN_CHUNKS: ReadonlySet<string> = new Set(["META", "SSTR", "INST", "PROP", "PRNT"]);

interface FileClass {
  table: ClassTable;
  referents: Int32Array;
}

export function readBinary(bytes: Buffer): Store {
  const { classCount, instanceCount, chunks } = splitChunks(bytes);
  const scratch = Buffer.allocUnsafe(chunks.reduce((most, chunk) => Math.max(most, chunk.size), 0));
  const eachChunk = (name: string, read: (reader: ByteReader, chunk: Chunk) => void): void => {
    for (const chunk of chunks) {
      if (chunk.name !== name) continue;
      const place = `the ${name} chunk at byte ${chunk.raw.byteOffset - bytes.byteOffset}`;
      within(place, () => read(new ByteReader(chunk.data(scratch)), chunk));
    }
  };

  const store = new Store();
  const classes = new Map<number, FileClass>();
  let defined = 0;
  eachChunk("INST", (reader) => {
    defined += readClass(reader, store, classes);
    if (defined > instanceCount) throw corrupt(`the header claims only ${instanceCount} instances`);
  });
  if (defined !== instanceCount || classes.size !== classCount) {
    throw corrupt(
      `its header claims ${instanceCount} instances of ${classCount} classes, but it holds ${defined} of ${classes.size}`,
    );
  }
  const instanceOf = addInstances(store, [...classes.values()], instanceCount);

  const metadata = new Map<string, string>();
  eachChunk("META", (reader) => {
    for (let left = reader.u32(); left > 0; left--) metadata.set(reader.text(), reader.text());
  });
  const sharedStrings: FileExtras["sharedStrings"][number][] = [];
  eachChunk("SSTR", (reader) => {
    if (reader.u32() !== 0) throw corrupt("its version is not known");
    const count = reader.u32();
    checkLimit("instances", count, "the number of shared strings");
    for (let left = count; left > 0; left--)
      sharedStrings.push({ hash: new Uint8Array(reader.bytes(16)), value: reader.string() });
  });
  eachChunk("PRNT", (reader) => readParents(reader, store, instanceOf));
  checkTree(store);
  eachChunk("PROP", (reader, chunk) => readColumn(reader, chunk, classes, { instanceOf, sharedStrings }));

  const unknownParts = chunks
    .filter(({ name }) => !KNOWN_CHUNKS.has(name))
    .map(({ name, raw }) => ({ format: "binary" as const, name: name.replaceAll("\0", ""), bytes: raw }));
  store.extras = { metadata, sharedStrings, unknownParts, xmlReferents: [] };
  return store;
}

function readClass(reader: ByteReader, store: Store, classes: Map<number, FileClass>): number {
  const fileId = reader.u32();
  const className = reader.text();
  if (classes.has(fileId) || store.tables.has(className))
    throw corrupt(`the class ${JSON.stringify(className)} is defined twice`);
  const table = store.table(className);
  table.fileId = fileId;
  table.isService = reader.u8() !== 0;
  table.loadedRows = reader.u32();
  checkLimit("instances", table.loadedRows, "the number of instances");
  classes.set(fileId, { table, referents: readReferents(reader, table.loadedRows) });
  return table.loadedRows;
}

/** Ids follow the order of referents, so that a save gives unchanged instances the referents that they had. */
function addInstances(store: Store, classes: FileClass[], count: number): ReadContext["instanceOf"] {
  const sorted = new Int32Array(count);
  let filled = 0;
  for (const { referents } of classes) {
    sorted.set(referents, filled);
    filled += referents.length;
  }
  sorted.sort();
  for (let rank = 0; rank < count; rank++) {
    if (sorted[rank] < 0 || sorted[rank] === sorted[rank + 1])
      throw corrupt(`the referent ${sorted[rank]} is negative or used twice`);
  }
  const isDense = count === 0 || sorted[count - 1] === count - 1;
  const sparseIds = isDense ? undefined : new Map(Array.from(sorted, (referent, rank) => [referent, rank + 1]));
  const instanceOf = sparseIds
    ? (referent: number): InstanceId => sparseIds.get(referent) ?? NO_INSTANCE
    : (referent: number): InstanceId => (referent >= 0 && referent < count ? referent + 1 : NO_INSTANCE);

  const classById = new Int32Array(count + 1);
  const rowById = new Int32Array(count + 1);
  for (const [index, { referents }] of classes.entries()) {
    for (let row = 0; row < referents.length; row++) {
      const id = instanceOf(referents[row]);
      classById[id] = index;
      rowById[id] = row;
    }
  }
  for (let id = 1; id <= count; id++) store.addRow(classes[classById[id]].table, rowById[id]);
  return instanceOf;
}

function readParents(reader: ByteReader, store: Store, instanceOf: ReadContext["instanceOf"]): void {
  if (reader.u8() !== 0) throw corrupt("its version is not known");
  const count = reader.u32();
  const children = readReferents(reader, count);
  const parents = readReferents(reader, count);
  for (let link = 0; link < count; link++) {
    const child = instanceOf(children[link]);
    const parent = parents[link] === NO_REFERENT ? ROOT : instanceOf(parents[link]);
    if (child === NO_INSTANCE || parent === NO_INSTANCE) throw corrupt("it names an instance that does not exist");
    if (store.parent(child) !== NO_INSTANCE) throw corrupt(`the instance ${children[link]} has two parents`);
    store.setParent(child, parent);
  }
}

function checkTree(store: Store): void {
  const depths = new Int32Array(store.size);
  let deepest = 0;
  const reachable = store.descendants(ROOT);
  for (const id of reachable) {
    depths[id] = depths[store.parent(id)] + 1;
    deepest = Math.max(deepest, depths[id]);
  }
  const lost = store.size - 1 - reachable.length;
  if (lost > 0) throw corrupt(`${lost} of its instances have no parent, or parents that form a cycle`);
  checkLimit("depth", deepest, "the nesting depth of its instances");
}

function readColumn(reader: ByteReader, chunk: Chunk, classes: Map<number, FileClass>, context: ReadContext): void {
  const table = classes.get(reader.u32())?.table;
  if (table === undefined) throw corrupt("it belongs to a class that does not exist");
  const name = reader.text();
  // Studio has written chunks that end after the name; they hold nothing.
  if (reader.remaining === 0) return;
  const typeId = reader.u8();
  const type = exactType(table.className, name, typeId);
  const source = new ChunkSource(chunk, type, reader.offset, table.loadedRows, context);
  // Checked now, so that a damaged file is refused when it is opened and not in the middle of a job.
  within(`${table.className}.${name}`, () => source.parse(reader.buffer));
  if (type === undefined)
    table.unknownColumns.push({ name, typeId, bytes: new Uint8Array(reader.bytes(reader.remaining)), source });
  else table.addColumn(name, type, source);
}

/** Text, source, blobs and asset addresses share an id; XML tells them apart. */
function exactType(className: string, name: string, typeId: number): StoredType | undefined {
  const type = typeWithId(typeId);
  if (type !== "String" && type !== "SharedString") return type;
  const usual = storedProperty(className, name)?.type;
  if (usual === undefined) return type;
  if (CODECS[usual].id === typeId) return usual;
  return type === "String" && usual === "SharedString" ? "BinaryString" : type;
}
