import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import { BINARY_SHA256, C_API_FUNCTIONS, MAX_MEMORY_PAGES } from "../../src/luau/vm/layout.js";
import { type BuildStep, writeOutput } from "../step.js";

const PACKAGE_FILE = "node_modules/luau-web/src/lib/Luau.Web.Asyncify.js";
const PATCHED = "build/generated/luau-patched.wasm";
const OUTPUT = "dist/assets/luau.wasm";
const HEADER_SIZE = 8;
const SECTION = { table: 4, memory: 5, export: 7 };
const OPTIMIZER_FLAGS = [
  "--enable-bulk-memory",
  "--enable-bulk-memory-opt",
  "--enable-sign-ext",
  "--enable-nontrapping-float-to-int",
  "--enable-mutable-globals",
  "--remove-unused-module-elements",
  // With its exports gone, this folds Asyncify's checks away, which doubles the speed.
  "--simplify-globals-optimizing",
  "-O2",
];

class Reader {
  position = 0;
  constructor(readonly bytes: Buffer) {}

  get isDone(): boolean {
    return this.position >= this.bytes.length;
  }

  take(count: number): Buffer {
    this.position += count;
    return this.bytes.subarray(this.position - count, this.position);
  }

  varint(): number {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.bytes[this.position++];
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }
}

function varint(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...varint(value >>> 7)];
}

function extractBinary(): Buffer {
  const base64 = /base64Decode\("([A-Za-z0-9+/=]{5000,})"/.exec(readFileSync(PACKAGE_FILE, "latin1"))?.[1] ?? "";
  const binary = Buffer.from(base64, "base64");
  if (createHash("sha256").update(binary).digest("hex") !== BINARY_SHA256) {
    throw new Error(`${PACKAGE_FILE} does not hold the binary that src/luau/vm/layout.ts describes.`);
  }
  return binary;
}

function patchExports(section: Reader): number[] {
  const entry = (name: string, kind: number, index: number): number[] => [
    ...varint(name.length),
    ...Buffer.from(name),
    kind,
    ...varint(index),
  ];
  const entries = Object.entries(C_API_FUNCTIONS).map(([name, index]) => entry(name, 0, index));
  for (let left = section.varint(); left > 0; left--) {
    const name = section.take(section.varint()).toString();
    const kept = entry(name, section.varint(), section.varint());
    if (!name.startsWith("asyncify_")) entries.push(kept);
  }
  return [...varint(entries.length), ...entries.flat()];
}

/** Lets the memory and the function table grow, and exports Luau's own C API. */
function patchSection(id: number, body: Buffer): Buffer {
  const section = new Reader(body);
  switch (id) {
    case SECTION.memory:
      section.take(2); // count, limit flags
      return Buffer.from([1, 1, ...varint(section.varint()), ...varint(MAX_MEMORY_PAGES)]);
    case SECTION.table:
      section.take(3); // count, element type, limit flags
      return Buffer.from([1, 0x70, 0, ...varint(section.varint())]);
    case SECTION.export:
      return Buffer.from(patchExports(section));
    default:
      return body;
  }
}

function patch(binary: Buffer): Buffer {
  const reader = new Reader(binary);
  const parts = [reader.take(HEADER_SIZE)];
  while (!reader.isDone) {
    const id = reader.varint();
    const body = patchSection(id, reader.take(reader.varint()));
    parts.push(Buffer.from([id, ...varint(body.length)]), body);
  }
  return Buffer.concat(parts);
}

export const step: BuildStep = {
  name: "luau",
  inputs: ["build/steps/luau.ts", "src/luau/vm/layout.ts"],
  outputs: [OUTPUT],
  run(): void {
    writeOutput(PATCHED, patch(extractBinary()));
    mkdirSync("dist/assets", { recursive: true });
    execFileSync(process.execPath, ["node_modules/binaryen/bin/wasm-opt", PATCHED, "-o", OUTPUT, ...OPTIMIZER_FLAGS]);
  },
};
