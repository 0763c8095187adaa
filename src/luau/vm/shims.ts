// Tiny wasm modules, assembled by hand. A function table holds only wasm functions, so these wrap ours.

// biome-ignore lint/suspicious/noConfusingVoidType: some callbacks return nothing
export type Callback = (...parameters: number[]) => number | void;

const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const I32 = 0x7f;
const SECTION = { type: 1, import: 2, function: 3, global: 6, export: 7, code: 10 };
const NAME = [1, "f".charCodeAt(0)];
const IMPORT_FUNCTION = section(SECTION.import, [...NAME, ...NAME, 0, 0]);

function section(id: number, ...entries: number[][]): number[] {
  const body = [entries.length, ...entries.flat()];
  return [id, body.length, ...body];
}

function signature(parameters: number, results: number): number[] {
  return [0x60, parameters, ...Array(parameters).fill(I32), results, ...Array(results).fill(I32)];
}

function instantiate(sections: number[][], callback: Callback): Callback {
  const module = new WebAssembly.Module(new Uint8Array([...HEADER, ...sections.flat()]));
  return new WebAssembly.Instance(module, { f: { f: callback } }).exports.f as Callback;
}

export function toWasmFunction(callback: Callback, parameters: number, results: number): Callback {
  const type = section(SECTION.type, signature(parameters, results));
  return instantiate([type, IMPORT_FUNCTION, section(SECTION.export, [...NAME, 0, 0])], callback);
}

/**
 * Luau calls its interrupt at every call and loop, too often to cross into JavaScript. This one counts down, and
 * then calls `poll(thread)` for the next count. If `poll` raises, the count stays spent and the next step polls again.
 */
export function toCountingInterrupt(poll: (thread: number) => number): Callback {
  // biome-ignore format: one line for each statement
  const body = [
    0, // no locals
    0x20, 1, 0x41, 0, 0x4e, 0x0d, 0, // if (gcPhase >= 0) return: the collector is calling
    0x23, 0, 0x41, 1, 0x6b, 0x24, 0, // count -= 1
    0x23, 0, 0x41, 0, 0x4a, 0x0d, 0, // if (count > 0) return
    0x20, 0, 0x10, 0, 0x24, 0, // count = poll(thread)
    0x0b,
  ];
  const sections = [
    section(SECTION.type, signature(1, 1), signature(2, 0)),
    IMPORT_FUNCTION,
    section(SECTION.function, [1]),
    section(SECTION.global, [I32, 1, 0x41, 0, 0x0b]),
    section(SECTION.export, [...NAME, 0, 1]),
    section(SECTION.code, [body.length, ...body]),
  ];
  return instantiate(sections, poll);
}
