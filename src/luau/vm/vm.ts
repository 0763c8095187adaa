import { compile } from "./compiler.js";
import { LocatedError, TIMEOUT_MESSAGE } from "./errors.js";
import {
  GLOBAL_ALLOCATOR,
  GLOBAL_GC_PHASE,
  GLOBAL_GC_THRESHOLD,
  GLOBAL_ON_INTERRUPT,
  GLOBAL_TOTAL_BYTES,
} from "./layout.js";
import { Loader } from "./loader.js";
import { runSelfTest } from "./self-test.js";
import { toCountingInterrupt, toWasmFunction } from "./shims.js";
import type { LuauString, LuauVm, VmOptions } from "./types.js";

const DEFAULT_MAX_BYTES = 1 << 30;
/** Slow built-ins count as one step each, so a larger number lets them run far past a deadline. */
const STEPS_BETWEEN_POLLS = 200;

/** How Luau shows a chunk name in messages. */
function displayName(chunkName: string): string {
  if (/^[=@]/.test(chunkName)) return chunkName.slice(1);
  const shown = /^[^\r\n]{0,240}/.exec(chunkName)?.[0];
  return `[string "${shown === chunkName ? shown : `${shown}...`}"]`;
}

const SAMPLED_FRAMES = 64;

/** The last layer: limits of time and memory, and loading source. */
export class Vm extends Loader implements LuauVm {
  deadline = Number.POSITIVE_INFINITY;
  onPoll: LuauVm["onPoll"];

  constructor({ maxBytes = DEFAULT_MAX_BYTES, clock }: VmOptions) {
    super(clock);
    this.capAllocator(maxBytes);
    const interrupt = this.addToTable(toCountingInterrupt((thread) => this.poll(thread)));
    this.int32[(this.globalState + GLOBAL_ON_INTERRUPT) >> 2] = interrupt;
  }

  /** The cap is on Luau's allocator, not on wasm memory, so that our own allocations still work at the cap. */
  private capAllocator(maxBytes: number): void {
    const field = (this.globalState + GLOBAL_ALLOCATOR) >> 2;
    const reallocate = this.wasm.__indirect_function_table.get(this.int32[field]);
    const capped = (context: number, block: number, oldSize: number, newSize: number): number => {
      const growth = (newSize >>> 0) - oldSize;
      return growth > 0 && this.usedBytes + growth > maxBytes ? 0 : reallocate(context, block, oldSize, newSize);
    };
    this.int32[field] = this.addToTable(toWasmFunction(capped, 4, 1));
  }

  private poll(thread: number): number {
    this.onPoll?.(() => this.framesOf(thread, SAMPLED_FRAMES, "definition"));
    if (this.deadline === Number.POSITIVE_INFINITY || performance.now() <= this.deadline) return STEPS_BETWEEN_POLLS;
    const outer = this.runningThread;
    this.runningThread = thread;
    try {
      return this.raise(new LocatedError(TIMEOUT_MESSAGE), 0);
    } finally {
      this.runningThread = outer;
    }
  }

  get usedBytes(): number {
    return this.int32[(this.globalState + GLOBAL_TOTAL_BYTES) >> 2];
  }

  collectGarbage(): void {
    this.enter(() => {
      // The first round may only finish a cycle that was under way.
      for (let round = 0; round < 2; round++) {
        do {
          this.int32[(this.globalState + GLOBAL_GC_THRESHOLD) >> 2] = this.usedBytes;
          this.wasm.luaC_step(this.runningThread);
        } while (this.bytes[this.globalState + GLOBAL_GC_PHASE] !== 0);
      }
    });
  }

  load(source: LuauString, chunkName: string, environment?: number): string | undefined {
    const environmentSlot = environment === undefined ? undefined : this.absolute(environment);
    if (environmentSlot !== undefined) this.tableAt(environmentSlot);
    const compiled = compile(source);
    if (!(compiled instanceof Uint8Array)) return `${displayName(chunkName)}:${compiled.line}: ${compiled.message}`;
    const failure = this.loadBytecode(compiled, chunkName);
    if (failure !== undefined) return failure;
    if (environmentSlot === undefined) this.pushEnvironment();
    else this.pushCopy(environmentSlot);
    this.wasm.lua_setfenv(this.runningThread);
    return undefined;
  }
}

let isLayoutChecked = false;

export function createVm(options: VmOptions = {}): LuauVm {
  const vm = new Vm(options);
  if (!isLayoutChecked) runSelfTest(vm);
  isLayoutChecked = true;
  return vm;
}
