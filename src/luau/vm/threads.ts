import { Globals } from "./globals.js";
import {
  GLOBAL_ON_NEW_THREAD,
  REGISTRY_INDEX,
  STATUS_OK,
  STATUS_YIELDED,
  THREAD_BASE,
  THREAD_CALL,
  THREAD_FIRST_CALL,
  THREAD_GLOBALS,
  THREAD_HOST_DATA,
  THREAD_STATUS,
  THREAD_TOP,
  VALUE_SIZE,
} from "./layout.js";
import { toWasmFunction } from "./shims.js";
import { LuauType, type Ref, type ResumeOutcome, type StackFrame, type ThreadStatus, type VmClock } from "./types.js";

const DEFAULT_FRAME_LIMIT = 200;

/** Coroutines. They are resumed and closed through Luau's own library, which checks their state and depth. */
export abstract class Threads extends Globals {
  private readonly coroutineResume: Ref = this.refBuiltIn("resume", "coroutine");
  private readonly coroutineClose: Ref = this.refBuiltIn("close", "coroutine");
  private readonly debugInfo: Ref = this.refBuiltIn("info", "debug");

  constructor(clock?: VmClock) {
    super(clock);
    const inheritTag = (parent: number, child: number): void => {
      // There is no parent when a thread is being freed.
      if (parent !== 0) this.int32[(child + THREAD_HOST_DATA) >> 2] = this.int32[(parent + THREAD_HOST_DATA) >> 2];
    };
    this.int32[(this.globalState + GLOBAL_ON_NEW_THREAD) >> 2] = this.addToTable(toWasmFunction(inheritTag, 2, 0));
  }

  private threadAt(slot: number): number {
    return this.pointerAt(slot, LuauType.Thread, "thread");
  }

  pushNewThread(slot: number): void {
    const body = this.absolute(slot);
    this.pointerAt(body, LuauType.Function, "function");
    this.reserve(1);
    const top = (this.wasm.lua_newthread(this.runningThread) + THREAD_TOP) >> 2;
    this.copyValue(this.addressOf(body), this.int32[top]);
    this.int32[top] += VALUE_SIZE;
  }

  pushRunningThread(): void {
    this.pushPointer(LuauType.Thread, this.runningThread);
  }

  threadStatus(slot: number): ThreadStatus {
    const thread = this.threadAt(slot);
    const field = (offset: number): number => this.int32[(thread + offset) >> 2];
    const status = this.bytes[thread + THREAD_STATUS];
    if (thread === this.runningThread) return "running";
    if (status !== STATUS_OK) return status === STATUS_YIELDED ? "suspended" : "dead";
    if (thread === this.mainThread || field(THREAD_CALL) !== field(THREAD_FIRST_CALL)) return "normal";
    return field(THREAD_TOP) === field(THREAD_BASE) ? "dead" : "suspended";
  }

  resume(slot: number, argumentCount: number): ResumeOutcome {
    const thread = this.threadAt(slot);
    const first = this.top - argumentCount;
    this.pushCopy(slot);
    this.insert(first);
    this.pushRef(this.coroutineResume);
    this.insert(first);
    if (this.tryCallDirectly(argumentCount + 1) < 0) return "failed";
    const succeeded = this.readBoolean(first);
    this.remove(first);
    if (!succeeded) return "failed";
    return this.bytes[thread + THREAD_STATUS] === STATUS_YIELDED ? "yielded" : "returned";
  }

  closeThread(slot: number): void {
    this.pushCopy(slot);
    this.pushRef(this.coroutineClose);
    this.insert(-2);
    this.pop(this.call(1));
  }

  get threadTag(): number {
    return this.int32[(this.runningThread + THREAD_HOST_DATA) >> 2];
  }

  set threadTag(tag: number) {
    this.int32[(this.runningThread + THREAD_HOST_DATA) >> 2] = tag;
  }

  getThreadTag(slot: number): number {
    return this.int32[(this.threadAt(slot) + THREAD_HOST_DATA) >> 2];
  }

  setThreadTag(slot: number, tag: number): void {
    this.int32[(this.threadAt(slot) + THREAD_HOST_DATA) >> 2] = tag;
  }

  pushThreadGlobals(): void {
    this.pushPointer(LuauType.Table, this.int32[(this.runningThread + THREAD_GLOBALS) >> 2]);
  }

  setThreadGlobals(slot: number, table: number): void {
    const thread = this.threadAt(slot);
    // Any push onto a thread makes the collector look at it again; a spare slot is always there.
    this.wasm.lua_rawgeti(thread, REGISTRY_INDEX, 0);
    this.int32[(thread + THREAD_TOP) >> 2] -= VALUE_SIZE;
    this.int32[(thread + THREAD_GLOBALS) >> 2] = this.tableAt(table);
  }

  stackFrames(slot?: number, limit: number = DEFAULT_FRAME_LIMIT): StackFrame[] {
    return this.framesOf(slot === undefined ? this.runningThread : this.threadAt(slot), limit, "current");
  }

  protected framesOf(thread: number, limit: number, lines: "current" | "definition"): StackFrame[] {
    const frames: StackFrame[] = [];
    for (let level = 0; frames.length < limit; level++) {
      this.pushRef(this.debugInfo);
      this.pushPointer(LuauType.Thread, thread);
      this.pushNumber(level);
      this.pushString(lines === "current" ? "sln" : "f");
      if (this.call(3) === 0) break;
      if (lines === "definition") {
        this.pushRef(this.debugInfo);
        this.insert(-2);
        this.pushString("sln");
        this.call(2);
      }
      const line = this.readNumber(-2);
      // Built-in and host functions have no line.
      if (line >= 0) frames.push({ source: this.readString(-3), line, name: this.readString(-1) });
      this.pop(3);
    }
    return frames;
  }
}
