import { LOAD_BYTECODE_FUNCTION } from "./layout.js";
import type { Machine } from "./machine.js";

/** Luau raises errors with `longjmp`, which is this value thrown through wasm and JavaScript frames alike. */
export const LONG_JUMP = Symbol("Luau error in flight");

/** The compiler throws C++ exceptions, which the binary itself cannot catch. */
export class CppException {
  constructor(readonly address: number) {}
}

const DAY_MS = 86_400_000;

/** Fills a C `struct tm`. Local time is UTC, so that results do not depend on the computer. */
function writeCalendarTime(machine: Machine, seconds: bigint, address: number): void {
  const date = new Date(Number(seconds) * 1000);
  const year = date.getUTCFullYear();
  const dayOfYear = Math.floor((date.getTime() - Date.UTC(year, 0, 1)) / DAY_MS);
  const time = [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()];
  const day = [date.getUTCDate(), date.getUTCMonth(), year - 1900, date.getUTCDay(), dayOfYear];
  machine.int32.set([...time, ...day, 0, 0], address >> 2);
}

function createFunctions(machine: Machine): Record<string, (...parameters: never[]) => unknown> {
  const nothing = (): void => {};
  const calendarTime = (seconds: bigint, address: number): void => writeCalendarTime(machine, seconds, address);
  return {
    ensureInterop: nothing,
    setEnvFromJS: nothing,
    acceptStringTransaction: (_state: number, id: number) =>
      id === 0 ? machine.pendingLoad?.source : machine.pendingLoad?.name,

    // Every protected call in Luau passes through here: it is the binary's `setjmp`.
    invoke_vii(slot: number, thread: number, argument: number): void {
      const { wasm } = machine;
      const stackPointer = wasm.emscripten_stack_get_current();
      if (slot === LOAD_BYTECODE_FUNCTION) machine.pendingLoad?.beforeLoad(argument);
      try {
        wasm.dynCall_vii(slot, thread, argument);
      } catch (thrown) {
        if (thrown !== LONG_JUMP) throw machine.fail(thrown);
        wasm._emscripten_stack_restore(stackPointer);
        wasm.setThrew(1, 0);
      }
    },
    _emscripten_throw_longjmp(): never {
      throw LONG_JUMP;
    },
    __cxa_throw(address: number): never {
      throw new CppException(address);
    },
    emscripten_resize_heap: (size: number) => Number(machine.growTo(size >>> 0)),

    emscripten_get_now: () => machine.clock.elapsed() * 1000,
    emscripten_date_now: () => machine.clock.now(),
    clock_time_get(clockId: number, _precision: bigint, address: number): number {
      const milliseconds = clockId === 0 ? machine.clock.now() : machine.clock.elapsed() * 1000;
      machine.bytes.writeBigUInt64LE(BigInt(Math.round(milliseconds * 1e6)), address);
      return 0;
    },
    _tzset_js: nothing,
    _gmtime_js: calendarTime,
    _localtime_js: calendarTime,

    // Discards: stdout may be carrying a protocol.
    fd_write(_file: number, pieces: number, count: number, written: number): number {
      let total = 0;
      for (let piece = 0; piece < count; piece++) total += machine.int32[(pieces >> 2) + piece * 2 + 1];
      machine.int32[written >> 2] = total;
      return 0;
    },
  };
}

/** The imports that we leave out, `abort` among them, end the VM. */
export function createImports(machine: Machine, module: WebAssembly.Module): WebAssembly.Imports {
  const functions = createFunctions(machine);
  const imports: WebAssembly.Imports = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] ??= {};
    imports[group][name] =
      functions[name] ??
      ((): never => {
        throw machine.fail(`it called ${name}`);
      });
  }
  return imports;
}
