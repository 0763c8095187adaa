import { readFileSync } from "node:fs";
import { parseDocument } from "../../src/formats/document.js";
import { compileAfresh } from "../../src/luau/vm/compiler.js";
import { BYTECODE_ASSET, BYTECODE_INDEX_ASSET, type BytecodeIndex, sourceKey } from "../../src/luau/vm/precompiled.js";
import { type BuildStep, writeOutput } from "../step.js";

const PLUGIN = "dist/assets/plugin.rbxmx";
const BYTES = `dist/assets/${BYTECODE_ASSET}`;
const INDEX = `dist/assets/${BYTECODE_INDEX_ASSET}`;

/** Compiles the plugin's scripts with the engine's own compiler. */
export const step: BuildStep = {
  name: "bytecode",
  inputs: [PLUGIN, "dist/assets/luau.wasm", "build/steps/bytecode.ts"],
  outputs: [BYTES, INDEX],
  run(): void {
    const { store } = parseDocument(readFileSync(PLUGIN), "model");
    const index: BytecodeIndex = {};
    const chunks: Uint8Array[] = [];
    let size = 0;
    for (const id of store.descendants(store.root)) {
      const source = store.own(id, "Source");
      if (typeof source !== "string") continue;
      const compiled = compileAfresh(source);
      if (!(compiled instanceof Uint8Array)) throw new Error(`${store.name(id)}:${compiled.line}: ${compiled.message}`);
      index[sourceKey(source)] = [size, size + compiled.length];
      size += compiled.length;
      chunks.push(compiled);
    }
    writeOutput(BYTES, Buffer.concat(chunks));
    writeOutput(INDEX, JSON.stringify(index));
  },
};
