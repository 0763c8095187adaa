import { VmFailure } from "./errors.js";
import { GLOBAL_GC_GOAL, GLOBAL_MAIN_THREAD } from "./layout.js";
import type { Vm } from "./vm.js";

const DEFAULT_GC_GOAL = 200;

function check(holds: boolean, part: string): void {
  if (!holds) throw new VmFailure(`luau.wasm is not the binary that this loader knows (${part}). Reinstall Studlink.`);
}

/** Samples the layout, so that a wrong binary fails at once and not by corrupting memory. */
export function runSelfTest(vm: Vm): void {
  check(vm.int32[(vm.globalState + GLOBAL_MAIN_THREAD) >> 2] === vm.mainThread, "main thread");
  check(vm.int32[(vm.globalState + GLOBAL_GC_GOAL) >> 2] === DEFAULT_GC_GOAL, "collector");
  vm.enter(() => {
    vm.pushFunction("probe", () => {
      vm.pushTable();
      vm.pushNumber(vm.threadTag);
      vm.setField(-2, vm.readName(0));
      return 1;
    });
    vm.threadTag = 7;
    vm.pushNewThread(-1);
    vm.threadTag = 0;
    vm.pushString("tag");
    check(vm.resume(-2, 1) === "returned", "threads");
    const pairs: string[] = [];
    vm.forEach(-1, (key, value) => {
      pairs.push(`${vm.readString(key)}=${vm.readNumber(value)}`);
    });
    check(pairs.join() === "tag=7", "tables");
  });
}
