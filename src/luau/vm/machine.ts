import { Buffer } from "node:buffer";
import { readAsset } from "../../core/assets.js";
import { messageOf } from "../../core/errors.js";
import { VmFailure } from "./errors.js";
import { createImports } from "./imports.js";
import { MAX_MEMORY_PAGES, PAGE_SIZE } from "./layout.js";
import type { Callback } from "./shims.js";
import type { LuauString, VmClock } from "./types.js";

/** `thread` is a `lua_State*`; `index` counts as in Luau's C API. Some parameters were folded into constants. */
interface Exports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  emscripten_stack_init(): void;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
  setThrew(threw: number, value: number): void;
  dynCall_vii(slot: number, first: number, second: number): void;
  malloc(size: number): number;
  free(address: number): void;
  makeLuaState(id: number): number;
  luauLoad(thread: number, sourceId: number, nameId: number): number;
  lua_checkstack(thread: number, count: number): number;
  lua_newthread(thread: number): number;
  lua_pushlstring(thread: number, address: number, size: number): void;
  lua_pushcclosurek(thread: number, slot: number, name: number, upvalues: number, continuation: number): void;
  lua_rawget(thread: number, index: number): void;
  lua_rawgeti(thread: number, index: number, key: number): number;
  lua_createtable(thread: number, arraySize: number, fieldCount: number): void;
  lua_rawset(thread: number, index: number): void;
  lua_rawseti(thread: number, index: number, key: number): void;
  lua_setmetatable(thread: number, index: number): number;
  /** Of the function below the top. */
  lua_setfenv(thread: number): number;
  lua_error(thread: number): never;
  /** Of the top two values. */
  lua_concat(thread: number): void;
  lua_newbuffer(thread: number, size: number): number;
  lua_ref(thread: number, index: number): number;
  luaD_pcall(thread: number, slot: number, argument: number, oldTop: number, handler: number): number;
  luaC_step(thread: number): void;
  luaL_where(thread: number, level: number): void;
  luaH_getn(table: number): number;
  luaU_newudata(thread: number, size: number, tag: number): number;
}

/** What `luauLoad` is working on. It asks for the source and the name through an import. */
export interface PendingLoad {
  source: number;
  name: number;
  /** Called between compiling and loading, with the address of a structure that points to the bytecode. */
  beforeLoad(context: number): void;
}

const SYSTEM_CLOCK: VmClock = { now: () => Date.now(), elapsed: () => performance.now() / 1000 };

let wasmModule: WebAssembly.Module | undefined;

/** One instance of the binary. Any allocation may replace the views of its memory: never keep one across a call. */
export class Machine {
  readonly wasm: Exports;
  bytes!: Buffer;
  int16!: Int16Array;
  int32!: Int32Array;
  float32!: Float32Array;
  float64!: Float64Array;
  clock: VmClock;
  failure: VmFailure | undefined;
  pendingLoad: PendingLoad | undefined;

  constructor(clock: VmClock = SYSTEM_CLOCK) {
    this.clock = clock;
    wasmModule ??= new WebAssembly.Module(readAsset("luau.wasm"));
    this.wasm = new WebAssembly.Instance(wasmModule, createImports(this, wasmModule)).exports as unknown as Exports;
    this.rebuildViews();
    this.wasm.emscripten_stack_init();
    this.wasm.__wasm_call_ctors();
  }

  private rebuildViews(): void {
    const { buffer } = this.wasm.memory;
    this.bytes = Buffer.from(buffer);
    this.int16 = new Int16Array(buffer);
    this.int32 = new Int32Array(buffer);
    this.float32 = new Float32Array(buffer);
    this.float64 = new Float64Array(buffer);
  }

  growTo(size: number): boolean {
    const neededPages = Math.ceil(size / PAGE_SIZE);
    if (neededPages > MAX_MEMORY_PAGES) return false;
    const pages = this.bytes.length / PAGE_SIZE;
    try {
      this.wasm.memory.grow(Math.min(MAX_MEMORY_PAGES, Math.max(neededPages, Math.ceil(pages * 1.5))) - pages);
    } catch {
      return false;
    }
    this.rebuildViews();
    return true;
  }

  /** Copies to new memory, with a NUL after it. The caller frees it. */
  allocate(content: LuauString, size: number = Buffer.byteLength(content)): number {
    const address = this.wasm.malloc(size + 1);
    if (address === 0) throw new Error("not enough memory");
    if (typeof content === "string") this.bytes.write(content, address, size);
    else this.bytes.set(content, address);
    this.bytes[address + size] = 0;
    return address;
  }

  readCString(address: number): string {
    return this.bytes.toString("utf8", address, this.bytes.indexOf(0, address));
  }

  /** Returns a C function pointer. */
  addToTable(wasmFunction: Callback): number {
    return this.wasm.__indirect_function_table.grow(1, wasmFunction);
  }

  fail(cause: unknown): VmFailure {
    this.failure ??= new VmFailure(`The Luau VM failed: ${messageOf(cause)}`, { cause });
    return this.failure;
  }
}
