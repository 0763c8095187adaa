/** The type of a stack slot. `None` is a slot past the top, such as a missing argument. */
export const LuauType = {
  None: -1,
  Nil: 0,
  Boolean: 1,
  Number: 3,
  Vector: 4,
  String: 5,
  Table: 6,
  Function: 7,
  Userdata: 8,
  Thread: 9,
  Buffer: 10,
} as const;
export type LuauType = (typeof LuauType)[keyof typeof LuauType];

/** A Luau string without loss: text when it is valid UTF-8, otherwise its bytes. */
export type LuauString = string | Uint8Array;

/** Keeps a Luau value alive until `unref`. */
export type Ref = number & { readonly brand: "Ref" };

export type Vector = readonly [x: number, y: number, z: number];

/**
 * Finds its arguments in slots 0 and up, pushes its results and returns how many there are (nothing means none).
 * What it throws becomes a Luau error. A `catch` around a VM call must pass on what is not an `Error`.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: a function with no results needs no return statement
export type HostFunction = (vm: LuauVm) => number | void;

// biome-ignore lint/suspicious/noConfusingVoidType: most visitors return nothing
export type PairVisitor = (key: number, value: number) => boolean | void;

/** A kind of userdata that holds a JavaScript value. One definition serves every VM. */
export interface ObjectType<T = unknown> {
  /** What `typeof` says. */
  readonly name: string;
  /** Such as `__index`, `__namecall` and `__tostring`. The metatable is built on first use, and locked. */
  readonly metamethods: Readonly<Record<string, HostFunction>>;
  /** Pushing the same value again gives the same userdata, so that it works as a table key. */
  readonly hasIdentity?: boolean;
  /** Runs inside the collector: it must not touch the VM. */
  onCollect?(value: T): void;
}

export interface SyntaxProblem {
  /** From 1. */
  readonly line: number;
  /** Without the chunk name and line. It ends in `got <eof>` when the source is merely unfinished. */
  readonly message: string;
}

export interface StackFrame {
  /** The chunk name, without its leading `=`. */
  readonly source: string;
  readonly line: number;
  /** Empty for an anonymous function or a chunk's body. */
  readonly name: string;
}

export type ThreadStatus = "running" | "suspended" | "normal" | "dead";

/** `failed` leaves the error value on the stack; the others leave the values yielded or returned. */
export type ResumeOutcome = "yielded" | "returned" | "failed";

export interface VmClock {
  /** Milliseconds since 1970, for `os.time` and `os.date`. */
  now(): number;
  /** Seconds from any start, for `os.clock`. */
  elapsed(): number;
}

export interface VmOptions {
  /** Past this, allocations raise "not enough memory". 1 GiB unless given. */
  maxBytes?: number;
  clock?: VmClock;
}

/**
 * One isolated Luau state. Every method works on the stack of the running thread. A `slot` counts from 0 at the
 * first argument of the running host function, or from -1 at the top. Outside a host function, work inside `enter`.
 */
export interface LuauVm {
  /** Runs `work`, drops what it left on the stack, and turns a Luau error into a thrown `LuauError`. It nests. */
  enter<T>(work: () => T): T;

  /** How many slots are in use: on entry to a host function, the number of arguments. */
  readonly top: number;
  setTop(count: number): void;
  pop(count?: number): void;
  /** Moves the top value down to `slot`, shifting the others up. */
  insert(slot: number): void;
  remove(slot: number): void;

  typeAt(slot: number): LuauType;
  /** As Roblox's `typeof`; "no value" past the top. */
  typeName(slot: number): string;
  /** True for nil and for a missing argument. */
  isNil(slot: number): boolean;
  isTruthy(slot: number): boolean;
  /** Tells live tables, functions, threads, buffers and userdata apart. Reused once the value is collected. */
  identity(slot: number): number;

  // Each `read` throws Luau's "invalid argument #n to 'f' (x expected, got y)" for any other type.
  readBoolean(slot: number): boolean;
  readNumber(slot: number): number;
  readVector(slot: number): Vector;
  /** Invalid UTF-8 is replaced. */
  readString(slot: number): string;
  readLossless(slot: number): LuauString;
  /** `readString` for names that recur, such as members: decoded once, then looked up. */
  readName(slot: number): string;
  /** A copy of a string's or a buffer's bytes. */
  readBytes(slot: number): Uint8Array;
  /** The size in bytes of a string or buffer, or the `#` of a table without metamethods. */
  length(slot: number): number;
  readObject<T>(slot: number, type: ObjectType<T>): T;
  /** Undefined when the slot holds anything else. */
  toObject<T>(slot: number, type: ObjectType<T>): T | undefined;
  objectTypeAt(slot: number): ObjectType | undefined;
  /** Luau's `tostring`, with metamethods. */
  toDisplayString(slot: number): string;
  /** Inside `__namecall`: the method's name. Read it before calling back into Luau. */
  readonly methodName: string;
  /** The error that the `read` methods throw. */
  argumentError(slot: number, expected: string): Error;

  pushNil(): void;
  pushBoolean(value: boolean): void;
  pushNumber(value: number): void;
  pushVector(x: number, y: number, z: number): void;
  pushString(value: LuauString): void;
  pushBuffer(bytes: Uint8Array): void;
  pushCopy(slot: number): void;
  /** Cheap (no wasm is compiled), and collected like any function. */
  pushFunction(name: string, body: HostFunction): void;
  /** `pushFunction`, but the same `body` always gives the same Luau function. */
  pushSharedFunction(name: string, body: HostFunction): void;
  pushObject<T>(type: ObjectType<T>, value: T): void;
  /** Gives native vectors a type name and metamethods. */
  setVectorType(type: ObjectType): void;

  // Tables. No metamethod runs. Each `get` pushes the value and returns its type; each `set` pops the value.
  pushTable(arraySize?: number, fieldCount?: number): void;
  /** A new array; `pushItem` pushes exactly one value. */
  pushArray<T>(items: ArrayLike<T>, pushItem: (item: T, position: number) => void): void;
  getField(table: number, name: string): LuauType;
  /** `index` counts from 1, as in Luau. */
  getIndex(table: number, index: number): LuauType;
  /** Replaces the key on top with its value. */
  getKeyed(table: number): LuauType;
  setField(table: number, name: LuauString): void;
  setIndex(table: number, index: number): void;
  /** Pops a value and the key below it. */
  setKeyed(table: number): void;
  /** Visits every pair in the order of `next`, giving the slots of its key and value. Return false to stop. */
  forEach(table: number, visit: PairVisitor): void;
  /** Pops a table and makes it the metatable. */
  setMetatable(table: number): void;
  setFrozen(table: number, isFrozen: boolean): void;

  ref(slot: number): Ref;
  pushRef(ref: Ref): void;
  unref(ref: Ref): void;

  /**
   * Pops a value into the frozen globals that all chunks share, or into one of their libraries. Chains such as
   * `a.b.c` that start at a shared global are read once, when a chunk loads: `game`, `workspace`, `script`, `shared`
   * and whatever else changes belong in each chunk's environment.
   */
  setGlobal(name: string, library?: string): void;
  pushGlobals(): void;
  /** A new, writable table of globals for a chunk, which falls back on the shared ones and keeps built-ins fast. */
  pushEnvironment(): void;
  /** The environment of the nearest Luau function on the call stack. */
  pushCallerEnvironment(): void;
  /**
   * Compiles `source` (or finds it in the cache that all VMs share) and pushes it as a function, with the table in
   * slot `environment` as its globals. On a syntax error it pushes nothing and returns "name:line: message".
   * `chunkName` follows Luau: "=Workspace.Script" is shown as it stands, without the "=".
   */
  load(source: LuauString, chunkName: string, environment?: number): string | undefined;

  /** Calls the function below the top `argumentCount` values. Returns how many results replace them, or throws `LuauError`. */
  call(argumentCount: number): number;
  /** `call`, but a failure returns -1 and leaves the error value in their place. */
  tryCall(argumentCount: number): number;

  /** Pushes a new coroutine that will run the function in `slot`. */
  pushNewThread(slot: number): void;
  pushRunningThread(): void;
  /** The `identity` of the running thread. */
  readonly runningThread: number;
  threadStatus(slot: number): ThreadStatus;
  /** Pops `argumentCount` values and resumes the thread in `slot` with them. The thread stays in its slot. */
  resume(slot: number, argumentCount: number): ResumeOutcome;
  closeThread(slot: number): void;
  readonly canYield: boolean;
  /**
   * `return vm.yield()` suspends the thread that called the host function. The values it is resumed with become the
   * function's results, or the arguments of `onResume`, which may return others, throw or yield again.
   */
  yield(onResume?: HostFunction): number;
  /** An integer of the host's on the running thread, such as a security level. New coroutines inherit it. */
  threadTag: number;
  getThreadTag(slot: number): number;
  setThreadTag(slot: number, tag: number): void;
  /** What `getfenv(0)` gives on the running thread. New coroutines inherit it. */
  pushThreadGlobals(): void;
  setThreadGlobals(thread: number, table: number): void;
  /** The Luau frames of the thread in `slot` (a failed one keeps them) or of the running one, innermost first. */
  stackFrames(slot?: number, limit?: number): StackFrame[];

  /** On the scale of `performance.now()`. Past it, all Luau code raises "Script timeout" until it is moved. */
  deadline: number;
  /** Called every few hundred Luau steps, before the deadline is checked. `readStack` gives each function's first line. */
  onPoll: ((readStack: () => StackFrame[]) => void) | undefined;
  clock: VmClock;
  readonly usedBytes: number;
  /** A full collection. Call it after "not enough memory". */
  collectGarbage(): void;
  /** Set once the VM has crashed; every later entry throws it. */
  readonly failure: Error | undefined;
}
