import fc from "fast-check";
import { expect, it } from "vitest";
import { StudlinkError } from "../../src/core/errors.js";
import { endChunk, fileHeader } from "../../src/formats/binary/chunks.js";
import { writeReferents } from "../../src/formats/binary/list-codecs.js";
import { parseDocument, serialize } from "../../src/formats/document.js";
import { VoxelGrid } from "../../src/formats/terrain/voxel-grid.js";
import { bytesOf, differences, SEED, samplePlace, withChunks, xmlModel } from "./support.js";

const binary = serialize(samplePlace(), { format: "rbxl" });
const xml = serialize(samplePlace(), { format: "rbxlx" });

function withNumber(offset, value) {
  const copy = Buffer.from(binary);
  copy.writeUInt32LE(value, offset);
  return copy;
}

function withParents(parents) {
  const chunk = bytesOf((writer) => {
    writer.u8(0);
    writer.u32(parents.length);
    for (const list of [[...parents.keys()], parents]) writeReferents(writer, list, { referentOf: (id) => id });
  });
  return withChunks(binary, (chunks) => chunks.map(([name, data]) => [name, name === "PRNT" ? chunk : data]));
}

/** A zstd frame of blocks that each repeat one byte 128 KB times, in a chunk that claims `claimed` bytes. */
function zstdChunks(chunkCount, blockCount, claimed) {
  const blocks = Array.from({ length: blockCount }, (_, index) =>
    Buffer.from([index === blockCount - 1 ? 3 : 2, 0, 0x10, 0]),
  );
  const frame = Buffer.concat([Buffer.from("28b52ffd0058", "hex"), ...blocks]);
  const chunk = bytesOf((writer) => {
    writer.bytes(Buffer.from("META"));
    for (const field of [frame.length, claimed, 0]) writer.u32(field);
    writer.bytes(frame);
  });
  return Buffer.concat([fileHeader(0, 0), ...Array(chunkCount).fill(chunk), endChunk()]);
}

it.each([
  ["nothing", Buffer.alloc(0), /empty/],
  ["a picture", Buffer.from("\x89PNG\r\n", "latin1"), /not a Roblox place or model/],
  ["a Git LFS pointer", Buffer.from("version https://git-lfs.github.com/spec/v1\n"), /git lfs pull/],
  ["other XML", Buffer.from("<svg></svg>"), /not Roblox's/],
  [
    "a binary file whose line ends were converted",
    Buffer.from(binary.toString("latin1").replaceAll("\r\n", "\n"), "latin1"),
    /handled as text/,
  ],
  ["a cut binary file", binary.subarray(0, 300), /cut short/],
  ["a cut XML file", xml.subarray(0, 600), /line \d+: the XML is cut short/],
  ["billions of instances", withNumber(20, 0x7fffffff), /limit is 5,000,000/],
  ["a wrong count", withNumber(20, 4_000_000), /claims 4000000 instances/],
  ["a chunk of gigabytes", withNumber(40, 0xf0000000), /limit is 500 MB/],
  ["a size that LZ4 cannot reach", withNumber(40, 100_000_000), /cannot unpack/],
  ["zstd that unpacks to more than it claims", zstdChunks(1, 50_000, 100), /does not unpack to 100 bytes/],
  ["chunks that add up to gigabytes", zstdChunks(8, 3000, 3000 * 131072), /limit is 1536 MB/],
  ["a tiny file that unpacks to 400 MB", zstdChunks(1, 3000, 3000 * 131072), /far more than 0 instances need/],
  ["a parent cycle", withParents([-1, 2, 1, 1, 2, 2]), /cycle/],
  ["a parent that does not exist", withParents([-1, 0, 1, 1, 2, 99]), /does not exist/],
  [
    "a short column",
    withChunks(binary, (chunks) =>
      chunks.map(([name, data]) => [name, data.includes("size") ? data.subarray(0, -2) : data]),
    ),
    /Part\.size: the data ends early/,
  ],
  [
    "entities",
    Buffer.from('<!DOCTYPE r [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><roblox version="4">&b;</roblox>'),
    /DOCTYPE/,
  ],
  ["deep items", Buffer.from(`<roblox version="4">${'<Item class="Folder">'.repeat(100_000)}`), /nesting depth/],
  ["a deep value", xmlModel("<a>".repeat(100_000)), /nested more than/],
  ["a word for a number", xmlModel('<float name="A">tall</float>'), /"tall" is not a number/],
  ["a missing shared string", xmlModel('<SharedString name="A">abc</SharedString>'), /"abc" is not defined/],
])("refuses %s", (_, bytes, message) => {
  expect(() => parseDocument(bytes)).toThrow(message);
});

const mutations = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(255), fc.constantFrom(0, 1, 255)), fc.nat(9)), {
  minLength: 1,
  maxLength: 3,
});

function mutated(bytes, changes) {
  let copy = Buffer.from(bytes);
  for (const [position, value, kind] of changes) {
    const at = position % Math.max(copy.length, 1);
    if (kind === 0) copy = Buffer.concat([copy.subarray(0, at), copy.subarray(at + value)]);
    else copy[at] = value;
  }
  return copy;
}

function refusalOr(work) {
  try {
    return work();
  } catch (error) {
    expect(error).toBeInstanceOf(StudlinkError);
    return undefined;
  }
}

/** What opens must be usable: every value reads, and it saves to a file that opens again. */
function expectRefusedOrSound(bytes) {
  const store = refusalOr(() => parseDocument(bytes).store);
  if (store === undefined) return;
  differences(samplePlace(), store);
  for (const format of ["rbxl", "rbxlx"]) {
    const saved = serialize(store, { format, dropUnknown: true, useCommonest: true });
    expect(parseDocument(saved).store.size).toBe(store.size);
  }
}

const FUZZ = { ...SEED, numRuns: Number(process.env.STUDLINK_FUZZ_RUNS ?? 400) };

it.each([
  ["binary", binary],
  ["XML", xml],
])("refuses or reads every mutation of a file: %s", (_, file) => {
  fc.assert(
    fc.property(mutations, (changes) => expectRefusedOrSound(mutated(file, changes))),
    FUZZ,
  );
});

it("refuses or reads every mutation inside a chunk", () => {
  const property = fc.property(fc.nat(), mutations, (which, changes) => {
    const edit = (chunks) =>
      chunks.map(([name, data], index) => [name, index === which % chunks.length ? mutated(data, changes) : data]);
    expectRefusedOrSound(withChunks(binary, edit));
  });
  fc.assert(property, FUZZ);
});

it("refuses or reads every mutation of terrain", () => {
  const grid = new VoxelGrid();
  grid.set(1, -2, 3, 0x018002);
  const blob = grid.encode();
  fc.assert(
    fc.property(mutations, (changes) => void refusalOr(() => VoxelGrid.decode(mutated(blob, changes)).get(1, -2, 3))),
    FUZZ,
  );
});

it("has stayed within half a gigabyte through all of that", () => {
  expect(process.resourceUsage().maxRSS / 1024).toBeLessThan(512);
});
