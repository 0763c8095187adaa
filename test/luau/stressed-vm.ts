import { createVm, type HostFunction, type ObjectType } from "../../src/luau/vm/index.js";
import { GLOBAL_GC_GOAL, GLOBAL_GC_STEP_MULTIPLIER, GLOBAL_GC_THRESHOLD } from "../../src/luau/vm/layout.js";
import type { Vm } from "../../src/luau/vm/vm.js";

const PRELUDE = `math.randomseed(1) local R, junk = math.random, {}
local function churn() for _ = 1, R(4) do junk[R(200)] = { tostring(R()), buffer.create(R(300)) } end end
local function deep(n, f, ...)
  if n == 0 then return f(...) end
  local results = table.pack(deep(n - 1, f, ...))
  return table.unpack(results, 1, results.n)
end
local function nest(n, f, ...) if n == 0 then return f(...) end return coroutine.wrap(nest)(n - 1, f, ...) end
`;

/** A VM whose collector never rests, with host functions that use every part of the interface. */
export function stressedVm(maxBytes?: number) {
  const vm = createVm({ maxBytes });
  const { int32, globalState } = vm as Vm;
  int32[(globalState + GLOBAL_GC_GOAL) >> 2] = 100;
  int32[(globalState + GLOBAL_GC_STEP_MULTIPLIER) >> 2] = 400;
  int32[(globalState + GLOBAL_GC_THRESHOLD) >> 2] = 0;

  const collected = new Set<number>();
  const handle: ObjectType<number> = {
    name: "Handle",
    metamethods: {},
    hasIdentity: true,
    onCollect: (id) => collected.add(id),
  };
  const giving =
    (push: () => void): HostFunction =>
    () => {
      push();
      return 1;
    };
  const functions: Record<string, HostFunction> = {
    many() {
      const count = vm.readNumber(0);
      for (let index = 1; index <= count; index++) vm.pushString(`s\0${index}`);
      return count;
    },
    echo: giving(() => vm.pushString(vm.readLossless(0))),
    name: giving(() => vm.pushString(vm.readName(0))),
    handle: giving(() => vm.pushObject(handle, vm.readNumber(0))),
    idOf: giving(() => vm.pushNumber(vm.readObject(0, handle))),
    back: () => vm.call(vm.top - 1),
    pause: () => vm.yield(() => (vm.isNil(0) ? vm.readNumber(0) : 1)),
    fail() {
      throw new Error("from the host");
    },
    copy: giving(() => {
      vm.pushTable();
      vm.forEach(0, () => vm.setKeyed(1));
    }),
    loadstring() {
      const problem = vm.load(vm.readLossless(0), "=loaded");
      if (problem !== undefined) throw new Error(problem);
      return 1;
    },
  };
  vm.enter(() => {
    for (const [name, body] of Object.entries(functions)) {
      vm.pushFunction(name, body);
      vm.setGlobal(name);
    }
  });

  function load(source: string) {
    const problem = vm.load(PRELUDE + source, "=test");
    if (problem !== undefined) throw new Error(problem);
  }
  const run = (source: string) =>
    vm.enter(() => {
      load(source);
      vm.call(0);
    });
  return { vm, load, run, collected };
}
