import { CppException } from "./imports.js";
import {
  COMPILE_ERROR_LINE,
  COMPILE_ERROR_MESSAGE,
  CPP_STRING_FLAGS,
  LOAD_BYTES,
  LOAD_SIZE,
  THREAD_GLOBALS,
} from "./layout.js";
import type { PendingLoad } from "./machine.js";
import { Threads } from "./threads.js";
import type { LuauString, SyntaxProblem } from "./types.js";

/**
 * The binary's one way in, `luauLoad`, compiles and loads in a single call. Stepping in between the two takes the
 * bytecode out, or puts other bytecode in.
 */
export class Loader extends Threads {
  /** Pushes the function, or returns Luau's message. */
  private compileAndLoad(
    source: LuauString,
    chunkName: string,
    beforeLoad: (context: number) => void,
  ): string | undefined {
    this.reserve(4);
    const outer = this.pendingLoad;
    const load: PendingLoad = {
      name: 0,
      source: 0,
      beforeLoad(context: number): void {
        load.source = 0; // By now the binary has freed it.
        beforeLoad(context);
      },
    };
    try {
      load.name = this.allocate(chunkName);
      load.source = this.allocate(source);
      this.pendingLoad = load;
      if (this.wasm.luauLoad(this.runningThread, 0, 1) === 0) return undefined;
      const message = this.readString(-1);
      this.pop();
      return message;
    } finally {
      this.pendingLoad = outer;
      this.wasm.free(load.source);
      this.wasm.free(load.name);
    }
  }

  compileHere(source: LuauString): Uint8Array | SyntaxProblem {
    let bytecode = new Uint8Array();
    const stackPointer = this.wasm.emscripten_stack_get_current();
    try {
      const failure = this.compileAndLoad(source, "=", (context) => {
        const start = this.int32[(context + LOAD_BYTES) >> 2];
        bytecode = new Uint8Array(this.bytes.subarray(start, start + this.int32[(context + LOAD_SIZE) >> 2]));
      });
      if (failure === undefined) return bytecode;
      const [, line = "1", message = failure] = /^:(\d+): (.*)$/s.exec(failure) ?? [];
      return { line: Number(line), message };
    } catch (thrown) {
      if (!(thrown instanceof CppException)) throw thrown;
      this.wasm._emscripten_stack_restore(stackPointer);
      const text = thrown.address + COMPILE_ERROR_MESSAGE;
      return {
        line: this.int32[(thrown.address + COMPILE_ERROR_LINE) >> 2] + 1,
        message: this.readCString(this.bytes[text + CPP_STRING_FLAGS] & 0x80 ? this.int32[text >> 2] : text),
      };
    }
  }

  /** Luau does not verify bytecode: pass only what `compileHere` made. */
  protected loadBytecode(bytecode: Uint8Array, chunkName: string): string | undefined {
    const address = this.allocate(bytecode);
    // Loading reads chains of globals ahead of time, which is only right for the frozen ones.
    const slot = this.top;
    const field = (this.runningThread + THREAD_GLOBALS) >> 2;
    const threadGlobals = this.int32[field];
    this.pushThreadGlobals();
    this.int32[field] = this.globals;
    try {
      return this.compileAndLoad(" ", chunkName, (context) => {
        this.int32[(context + LOAD_BYTES) >> 2] = address;
        this.int32[(context + LOAD_SIZE) >> 2] = bytecode.length;
      });
    } finally {
      this.int32[field] = threadGlobals;
      this.remove(slot);
      this.wasm.free(address);
    }
  }
}
