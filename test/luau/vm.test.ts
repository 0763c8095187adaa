import { expect, test } from "vitest";
import { checkSyntax, createVm } from "../../src/luau/vm/index.js";
import { stressedVm } from "./stressed-vm.js";

const SCENARIOS = {
  "many results, on stacks that move": `
    for _ = 1, 60 do
      local count = R(10) == 1 and R(7900) or R(120)
      local all = nest(R(0, 30), deep, R(0, 40), function() return table.pack(many(count)) end)
      assert(all.n == count)
      for index = 1, count do assert(all[index] == "s\\0" .. index) end
    end
    assert(select(2, pcall(many, 9000)):find("too many results"))`,
  "any bytes, across a growing heap": `
    for round = 1, 2000 do
      local text = string.pack("dd", R(), R()) .. "é"
      assert(echo(text) == text and name("é" .. round % 300) == "é" .. round % 300) churn()
    end
    for _, text in { ("\\255\\0a"):rep(1e7), ("\\u{feff}\\u{fffd}"):rep(1e5) } do assert(echo(text) == text) end`,
  "one userdata for each value": `
    local held = {}
    for _ = 1, 3e4 do
      local id = R(3000)
      local value = handle(id)
      assert(idOf(value) == id and typeof(value) == "Handle" and (not held[id] or rawequal(held[id], value)))
      held[id] = R(5) == 1 and value or nil churn()
    end`,
  "walking and building tables": `
    for _ = 1, 200 do
      local source, count = table.create(R(50), "item"), 0
      for index = 1, R(50) do source["k" .. index], source[{}], source[vector.create(index, 1, 2)] = {}, index, true end
      for key, value in copy(source) do assert(source[key] == value) source[key] = nil end
      assert(next(source) == nil)
    end`,
  "host errors": `
    for _ = 1, 1000 do
      local ok, message = pcall(nest, R(0, 5), R(2) == 1 and fail or function() string.gsub("a", "a", fail) end)
      assert(not ok and message:find("from the host$"), message) churn()
    end`,
  "calling back into Luau": `
    assert(nest(5, back, back, echo, "x") == "x")
    local function forever() return nest(R(0, 20), back, forever) end
    assert(select(2, pcall(forever)):find("stack overflow"))
    assert(select(2, pcall(coroutine.wrap(function() back(coroutine.yield) end))):find("yield across"))`,
  loading: `
    for index = 1, 200 do assert(nest(R(0, 5), loadstring, "return " .. index)() == index) churn() end
    for _, source in { "return a" .. (":b()"):rep(990), ("("):rep(5e4), "x\\0" } do pcall(nest, 150, loadstring, source) end
    assert(loadstring("return 5")() == 5 and select(2, pcall(loadstring, "x = = 1")):find("^loaded:1:"))`,
  "wrong arguments": `
    local values = { 0.1, -1, "x", {}, true, print or next, newproxy(true), vector.one, buffer.create(2), handle(1) }
    for _ = 1, 2000 do pcall(({ loadstring, idOf, echo, back, copy, name })[R(6)], table.unpack({ values[R(#values)] }, 1, R(0, 1))) end
    assert(select(2, pcall(idOf, 1)) == "invalid argument #1 to 'idOf' (Handle expected, got number)")
    assert(not pcall(rawset, getfenv(0), "x", 1))`,
};

test.each(Object.entries(SCENARIOS))("%s", (_name, source) => {
  const { vm, run } = stressedVm();
  run(source);
  expect([vm.failure, vm.top]).toEqual([undefined, 0]);
});

test("unreachable userdata are collected", () => {
  const { vm, run, collected } = stressedVm();
  run("for id = 1, 100 do handle(id) end");
  vm.collectGarbage();
  expect(collected.size).toBe(100);
});

test.each([
  "while true do pcall(function() while true do end end) end",
  "nest(20, back, function() while true do churn() end end)",
  'string.rep("a", 60):find(string.rep("a*", 30) .. "b")',
  "while true do xpcall(error, function() while true do end end) end",
])("the deadline stops %s", (source) => {
  const { vm, run } = stressedVm();
  for (let round = 0; round < 20; round++) {
    vm.deadline = performance.now() + 1;
    expect(() => run(source)).toThrow("Script timeout");
  }
  vm.deadline = Number.POSITIVE_INFINITY;
  run("churn()");
});

test.each(["{ index }", "buffer.create(R(1e6))", "{ many(R(3000)) }", "handle(index)"])(
  "memory runs out with %s, and comes back",
  (item) => {
    const { vm, run } = stressedVm(4 << 20);
    expect(() => run(`local all = {} for index = 1, 1e9 do all[index] = ${item} end`)).toThrow(
      /not enough memory|too many results/,
    );
    vm.collectGarbage();
    expect(vm.usedBytes).toBeLessThan(1e6);
    run("assert(echo('a') == 'a')");
  },
);

test("a host function yields, and may fail when resumed", () => {
  const { vm, load } = stressedVm();
  vm.enter(() => {
    load("local function wait() while true do assert(deep(R(20), pause) == 'go') churn() end end wait()");
    vm.pushNewThread(0);
    expect(vm.resume(1, 0)).toBe("yielded");
    for (let round = 0; round < 500; round++) {
      vm.pushString("go");
      expect(vm.resume(1, 1)).toBe("yielded");
    }
    expect(vm.resume(1, 0)).toBe("failed");
    expect(vm.readString(-1)).toContain("missing argument #1 to 'pause'");
    expect(vm.stackFrames(1).map(({ name }) => name)).toContain("wait");
    expect(vm.threadStatus(1)).toBe("dead");
  });
});

test("the clock can be replaced", () => {
  const vm = createVm({ clock: { now: () => 86_400_000, elapsed: () => 2.5 } });
  const shown = vm.enter(() => {
    vm.load('return os.time() .. " " .. os.clock() .. " " .. os.date("%Y-%m-%d")', "=clock");
    vm.call(0);
    return vm.readString(-1);
  });
  expect(shown).toBe("86400 2.5 1970-01-02");
});

test("syntax errors are values", () => {
  expect(checkSyntax("return 1")).toBeUndefined();
  expect(checkSyntax("\nif x then")).toEqual({ line: 2, message: expect.stringContaining("got <eof>") });
  expect(checkSyntax("repeat if a then continue end local x = f() until x")?.message).toContain("jumps over it");
});
