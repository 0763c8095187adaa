import { Calls } from "./calls.js";
import {
  CALL_SIZE,
  CLOSURE_ENVIRONMENT,
  CLOSURE_IS_C,
  TABLE_IS_SAFE_ENVIRONMENT,
  TABLE_METATABLE,
  THREAD_CALL,
  THREAD_FIRST_CALL,
  THREAD_GLOBALS,
} from "./layout.js";
import { LuauType, type Ref } from "./types.js";

/** The globals that all chunks share, and each chunk's own. */
export abstract class Globals extends Calls {
  protected readonly globals: number = this.enter(() => this.adoptLibraries());
  private readonly environmentMetatable: Ref = this.enter(() => {
    this.pushTable();
    this.pushGlobals();
    this.setField(-2, "__index");
    this.lockMetatable();
    return this.ref(-1);
  });
  private readonly tostring: Ref = this.refBuiltIn("tostring");

  /**
   * The binary gives the main thread a writable table in front of the frozen libraries. Scripts could reach that one
   * through `getfenv(0)`, so the thread gets the frozen table itself.
   */
  private adoptLibraries(): number {
    const field = (this.mainThread + THREAD_GLOBALS) >> 2;
    this.pushPointer(LuauType.Table, this.int32[(this.int32[field] + TABLE_METATABLE) >> 2]);
    this.getField(-1, "__index");
    this.int32[field] = this.tableAt(-1);
    return this.int32[field];
  }

  protected refBuiltIn(name: string, library?: string): Ref {
    return this.enter(() => {
      this.pushLibrary(library);
      this.getField(-1, name);
      return this.ref(-1);
    });
  }

  pushGlobals(): void {
    this.pushPointer(LuauType.Table, this.globals);
  }

  private pushLibrary(library: string | undefined): void {
    this.pushGlobals();
    if (library === undefined) return;
    this.getField(-1, library);
    this.remove(-2);
  }

  setGlobal(name: string, library?: string): void {
    this.pushLibrary(library);
    this.insert(-2);
    this.setFrozen(-2, false);
    this.setField(-2, name);
    this.setFrozen(-1, true);
    this.pop();
  }

  pushEnvironment(): void {
    this.pushTable();
    this.pushRef(this.environmentMetatable);
    this.setMetatable(-2);
    this.bytes[this.tableAt(-1) + TABLE_IS_SAFE_ENVIRONMENT] = 1;
  }

  pushCallerEnvironment(): void {
    const firstCall = this.int32[(this.runningThread + THREAD_FIRST_CALL) >> 2];
    for (let call = this.int32[(this.runningThread + THREAD_CALL) >> 2]; call > firstCall; call -= CALL_SIZE) {
      const closure = this.closureOfCall(call);
      if (this.bytes[closure + CLOSURE_IS_C]) continue;
      this.pushPointer(LuauType.Table, this.int32[(closure + CLOSURE_ENVIRONMENT) >> 2]);
      return;
    }
    this.pushGlobals();
  }

  toDisplayString(slot: number): string {
    if (this.typeAt(slot) === LuauType.String) return this.readString(slot);
    this.pushCopy(slot);
    this.pushRef(this.tostring);
    this.insert(-2);
    this.call(1);
    const text = this.readString(-1);
    this.pop();
    return text;
  }
}
