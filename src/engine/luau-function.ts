import type { LuauVm, Ref } from "../luau/vm/index.js";
import { Pending } from "./scheduler/pending.js";
import type { ScriptRun } from "./scheduler/realm.js";
import type { Scheduler } from "./scheduler/scheduler.js";
import { pushValues, readValues, Tuple, type Value } from "./values.js";
import { worldOf } from "./world.js";

/** One for each VM: a registry that outlived the VM would keep it, and so its whole world, alive. */
const registries = new WeakMap<Scheduler, FinalizationRegistry<Ref>>();

function releaseWhenUnreachable(holder: object, scheduler: Scheduler, ref: Ref): void {
  const registry = registries.get(scheduler) ?? new FinalizationRegistry<Ref>((held) => scheduler.release(held));
  registries.set(scheduler, registry);
  registry.register(holder, ref);
}

/** A Luau value that has no form outside its VM, such as a thread. It lives as long as this object. */
export class Opaque {
  protected readonly scheduler: Scheduler;
  readonly #ref: Ref;

  constructor(vm: LuauVm, slot: number) {
    this.scheduler = worldOf(vm).scheduler;
    this.#ref = vm.ref(slot);
    releaseWhenUnreachable(this, this.scheduler, this.#ref);
  }

  /** Any other VM gets nil. */
  push(vm: LuauVm): void {
    if (vm === this.scheduler.vm) vm.pushRef(this.#ref);
    else vm.pushNil();
  }
}

/** A function that a script gave to the engine. It runs with that script's rights, and not after the script has stopped. */
export class LuauFunction extends Opaque {
  readonly run: ScriptRun = this.scheduler.current;

  /** On a new thread; an error goes to the output. */
  spawn(...values: Value[]): void {
    this.scheduler.spawn(this.run, (vm) => this.#pushCall(vm, values));
  }

  /** `spawn`, with `done` called once the function has returned or failed. Results are in slots 0 and up of its VM. */
  spawnThen(done: (results?: LuauVm) => void, ...values: Value[]): void {
    this.scheduler.spawn(this.run, (vm) => this.#pushCall(vm, values), {
      returned: done,
      failed: (failure) => {
        this.run.script.world.output.reportFailure(failure);
        done();
      },
    });
  }

  /** On a new thread, which may yield. Returned from a method, it gives the caller the function's results or error. */
  invoke(...values: Value[]): Pending {
    return new Pending(({ resolve, reject }) => {
      this.scheduler.spawn(this.run, (vm) => this.#pushCall(vm, values), {
        returned: (vm) => {
          try {
            resolve(new Tuple(...readValues(vm, 0)));
          } catch (error) {
            if (!(error instanceof Error)) throw error;
            reject(error);
          }
        },
        failed: ({ message }) => reject(message),
      });
    });
  }

  /** On the running thread, for the method that was given the function. It may not yield, and its error is thrown. */
  call(...values: Value[]): Value[] {
    const { vm } = this.scheduler;
    const top = vm.top;
    vm.call(this.#pushCall(vm, values) - 1);
    const results = readValues(vm, top);
    vm.setTop(top);
    return results;
  }

  #pushCall(vm: LuauVm, values: readonly Value[]): number {
    this.push(vm);
    return 1 + pushValues(vm, values);
  }
}
