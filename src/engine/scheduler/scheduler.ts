import { messageOf } from "../../core/errors.js";
import { LuauError, LuauType, type LuauVm, type Ref, type StackFrame, TIMEOUT_MESSAGE } from "../../luau/vm/index.js";
import type { Instance } from "../instances/instance.js";
import { type Realm, ScriptRun } from "./realm.js";
import { type PushValues, Waiter } from "./waiter.js";

export interface ScriptFailure {
  message: string;
  frames: StackFrame[];
  run: ScriptRun;
}

/** How a call that may yield ends. `returned` finds the results in slots 0 and up. */
export interface CallOutcome {
  started?(thread: number): void;
  returned(vm: LuauVm): void;
  failed(failure: ScriptFailure): void;
}

/** What a playtest does about scripts that time out. */
export interface RunawayPolicy {
  /** A shorter timeout than usual, in seconds. */
  limitFor(run: ScriptRun): number | undefined;
  /** Says whether the run took the blame, so that whoever resumed it may go on. */
  blame(run: ScriptRun): boolean;
}

export const DEFAULT_TIMEOUT_SECONDS = 10;
export const MEMORY_LIMIT_BYTES: number = 2 ** 30;
const MAX_DEFER_DEPTH = 80;
/** Enough to show the cycle of a stack overflow. */
const TRACE_FRAMES = 50;
export const ENGINE_CHUNK = "[engine]";
/** Reports a return even when other Luau code, not the scheduler, resumed the thread last. */
const CALL_THEN = "local report, body = ... report(body(select(3, ...)))";

/** Runs the threads of one VM. */
export class Scheduler {
  /** Told the run whose thread is about to be resumed, and then undefined once that is over. */
  onResumption: ((run: ScriptRun | undefined) => void) | undefined;
  runaways: RunawayPolicy | undefined;
  /** The run that was resumed last and has not yielded. Unlike `current`, it is right inside Luau's own functions too. */
  resumed: ScriptRun | undefined;
  /** How long one resumption may take; 0 for no limit. */
  #timeoutSeconds: number = DEFAULT_TIMEOUT_SECONDS;
  #nesting = 0;
  #deferred: (() => void)[] = [];
  #deferDepth = 0;
  #nextTag = 1;
  #collectAbove: number = MEMORY_LIMIT_BYTES / 2;
  readonly #runs = new Map<number, ScriptRun>();
  readonly #waitersByThread = new Map<number, Waiter[]>();
  /** By thread. Each thread is kept alive, or a new one could take its identity. */
  readonly #calls = new Map<number, { outcome: CallOutcome; thread: Ref }>();
  #callThen: Ref | undefined;

  constructor(
    readonly vm: LuauVm,
    private readonly report: (failure: ScriptFailure) => void,
  ) {}

  /** The run that the running thread belongs to. */
  get current(): ScriptRun {
    return this.#runs.get(this.vm.threadTag) as ScriptRun;
  }

  runOf(threadSlot: number): ScriptRun {
    return this.#runs.get(this.vm.getThreadTag(threadSlot)) ?? this.current;
  }

  newRun(realm: Realm, script: Instance, plugin?: Instance): ScriptRun {
    const run = new ScriptRun(this.#nextTag++, realm, script, plugin);
    this.#runs.set(run.tag, run);
    return run;
  }

  /** Drops the run's waiting threads and connections. A thread that is running goes on until it yields. */
  stop(run: ScriptRun): void {
    run.isStopped = true;
    for (const holding of run.holdings) holding.cancel();
    if (run.environment !== undefined) this.release(run.environment);
    run.environment = undefined;
  }

  stopAll(): void {
    for (const run of this.#runs.values()) this.stop(run);
  }

  setTimeout(seconds: number): void {
    this.#timeoutSeconds = seconds;
    this.#restartWatchdog();
  }

  /** Resumes the thread in `slot` with the top `count` values, and reports an error that ends it. */
  resume(slot: number, count: number): void {
    const { vm } = this;
    const top = vm.top - count;
    const outer = this.resumed;
    const run = this.runOf(slot);
    this.resumed = run;
    if (this.#nesting++ === 0) {
      this.#restartWatchdog(this.runaways?.limitFor(run));
      this.onResumption?.(run);
    }
    let hasFailed: boolean;
    try {
      hasFailed = vm.resume(slot, count) === "failed";
    } finally {
      if (--this.#nesting === 0) this.onResumption?.(undefined);
      this.resumed = outer;
    }
    if (hasFailed) this.#fail(slot);
    vm.setTop(top);
  }

  /** Runs a function on a new thread of `run`, at once. `push` pushes the function, then its arguments. */
  spawn(run: ScriptRun, push: PushValues, outcome?: CallOutcome): void {
    if (run.isStopped) return;
    const { vm } = this;
    vm.enter(() => {
      const slot = vm.top;
      if (outcome) this.#pushCallThen();
      push(vm);
      vm.pushNewThread(slot);
      vm.insert(slot);
      vm.remove(slot + 1);
      vm.setThreadTag(slot, run.tag);
      this.#giveEnvironment(slot, run);
      if (outcome) this.#calls.set(vm.identity(slot), { outcome, thread: vm.ref(slot) });
      outcome?.started?.(vm.identity(slot));
      this.resume(slot, vm.top - slot - 1);
    });
  }

  /** Holds the suspended thread in `slot` for the engine to resume. */
  hold(slot: number): Waiter {
    const waiter = new Waiter(this, slot);
    const others = this.#waitersByThread.get(waiter.identity);
    if (others) others.push(waiter);
    else this.#waitersByThread.set(waiter.identity, [waiter]);
    if (waiter.run.isStopped) waiter.cancel();
    return waiter;
  }

  /** Holds the running thread. The host function must then `return vm.yield()`. */
  holdRunning(): Waiter {
    const { vm } = this;
    if (!vm.canYield) throw new Error("attempt to yield across metamethod/C-call boundary");
    vm.pushRunningThread();
    const waiter = this.hold(-1);
    vm.pop();
    return waiter;
  }

  forget(waiter: Waiter): void {
    const others = this.#waitersByThread.get(waiter.identity) ?? [];
    if (others.length > 1) others.splice(others.indexOf(waiter), 1);
    else this.#waitersByThread.delete(waiter.identity);
  }

  /** Closes the thread in `slot` and drops whatever would have resumed it. */
  cancel(slot: number): void {
    const identity = this.vm.identity(slot);
    for (const waiter of [...(this.#waitersByThread.get(identity) ?? [])]) waiter.cancel();
    this.#endCall(identity);
    this.vm.closeThread(slot);
  }

  release(ref: Ref): void {
    if (this.vm.failure === undefined) this.vm.unref(ref);
  }

  /** Whether work deferred now would be one link too many in a chain of work that defers more. */
  get isTooDeep(): boolean {
    return this.#deferDepth >= MAX_DEFER_DEPTH;
  }

  /** Runs `job` at the end of the current resumption point. */
  defer(job: () => void): void {
    this.#deferred.push(job);
  }

  get hasDeferred(): boolean {
    return this.#deferred.length > 0;
  }

  runDeferred(): void {
    for (this.#deferDepth = 1; this.#deferred.length > 0; this.#deferDepth++) {
      const jobs = this.#deferred;
      this.#deferred = [];
      for (const job of jobs) job();
    }
    this.#deferDepth = 0;
    this.#collectWhenFull();
  }

  /** Luau does not collect before it refuses an allocation, so garbage must not be left to fill the heap. */
  #collectWhenFull(): void {
    const { vm } = this;
    if (vm.usedBytes < this.#collectAbove) return;
    vm.collectGarbage();
    this.#collectAbove = (vm.usedBytes + MEMORY_LIMIT_BYTES) / 2;
  }

  #giveEnvironment(slot: number, { environment }: ScriptRun): void {
    if (environment === undefined) return;
    this.vm.pushRef(environment);
    this.vm.setThreadGlobals(slot, -1);
    this.vm.pop();
  }

  #restartWatchdog(seconds: number = this.#timeoutSeconds): void {
    this.vm.deadline = seconds > 0 ? performance.now() + seconds * 1000 : Number.POSITIVE_INFINITY;
  }

  #pushCallThen(): void {
    const { vm } = this;
    if (this.#callThen === undefined) {
      vm.load(CALL_THEN, `=${ENGINE_CHUNK}`);
      this.#callThen = vm.ref(-1);
      vm.pop();
    }
    vm.pushRef(this.#callThen);
    vm.pushFunction("report", () => {
      this.#endCall(vm.runningThread)?.returned(vm);
    });
  }

  #endCall(identity: number): CallOutcome | undefined {
    const call = this.#calls.get(identity);
    this.#calls.delete(identity);
    if (call) this.release(call.thread);
    return call?.outcome;
  }

  #fail(slot: number): void {
    const { vm } = this;
    const failure: ScriptFailure = {
      message: this.#errorText(),
      frames: vm.stackFrames(slot, TRACE_FRAMES).filter((frame) => frame.source !== ENGINE_CHUNK),
      run: this.runOf(slot),
    };
    const outcome = this.#endCall(vm.identity(slot));
    if (outcome) outcome.failed(failure);
    else this.report(failure);
    if (failure.message.endsWith(TIMEOUT_MESSAGE) && this.runaways?.blame(failure.run)) this.#restartWatchdog();
  }

  #errorText(): string {
    const { vm } = this;
    if (vm.typeAt(-1) === LuauType.String) return vm.readString(-1);
    if (vm.isNil(-1)) return "Error occurred, no output from Luau.";
    try {
      return vm.toDisplayString(-1);
    } catch (error) {
      if (error instanceof LuauError) return messageOf(error);
      throw error;
    }
  }
}
