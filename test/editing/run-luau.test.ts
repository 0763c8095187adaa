import { describe, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";

const place = sharedPlace();
const run = (code: string, more = {}) => place.runLuau({ code, ...more });
const textOf = async (code: string, more = {}) => (await place.request("run_luau", { code, ...more })).text;

describe("results", () => {
  it("gives prints and returned values, nils included, across a yield", async () => {
    const result = await run('print("a", 1, nil) task.wait() warn({x = 0.1}) return 1, nil, "b", nil');
    expect(result.output).toEqual([
      { level: "print", text: "a 1 nil" },
      { level: "warn", text: '{"x":0.1}' },
    ]);
    expect(result.values).toEqual([1, { __type: "nil" }, "b", { __type: "nil" }]);
  });

  it("returns cycles, bytes, NaN, and sparse and mixed tables", async () => {
    const { values } = await run('local t = {} t.me = t return t, "\\255", 0/0, {[1] = 1, [5] = 5}, {1, a = 2}');
    expect(values).toMatchObject([
      { me: { __type: "cycle" } },
      { __type: "bytes", base64: "/w==" },
      { __type: "number", value: "nan" },
      { __type: "table", entries: expect.arrayContaining([[5, 5]]) },
      { __type: "table", entries: expect.arrayContaining([["a", 2]]) },
    ]);
  });

  it("streams every print in order", async () => {
    const streamed: string[] = [];
    await place.runLuau({ code: "for i = 1, 2500 do print(i) end" }, { onOutput: (text) => streamed.push(text) });
    expect(streamed).toEqual(Array.from({ length: 2500 }, (_, index) => String(index + 1)));
  });

  it("passes args as a global and as varargs", async () => {
    expect((await run("return args[1], select('#', ...), ...", { args: ["x", 2] })).values).toEqual(["x", 2, "x", 2]);
    expect((await run("return args.at.Y", { args: { at: { __type: "Vector3", x: 1, y: 2, z: 3 } } })).values).toEqual([
      2,
    ]);
  });

  it("accepts a byte order mark, a shebang and CRLF without moving lines", async () => {
    expect((await run('\uFEFF#!/usr/bin/env studlink\r\n\r\nerror("x")\r\n')).error?.line).toBe(3);
  });

  it("keeps the plugin and its script from the code", async () => {
    expect((await run("return plugin == nil, script == nil")).values).toEqual([true, true]);
  });
});

describe("errors", () => {
  it("keeps the prints and gives the caller's own lines", async () => {
    const code = 'print("before")\nlocal function inner()\n  error("boom")\nend\ninner()';
    const { error, output, notes } = await run(code, { name: "job.luau" });
    expect(error).toEqual({
      kind: "runtime",
      message: "job.luau:3: boom",
      line: 3,
      trace: ["job.luau:3 in inner", "job.luau:5"],
    });
    expect(output).toEqual([{ level: "print", text: "before" }]);
    expect(notes).toEqual([]);
  });

  it("reports syntax errors and thrown tables", async () => {
    expect((await run("\nlocal = 1")).error).toMatchObject({ kind: "syntax", line: 2 });
    expect((await run("error({code = 7})")).error?.message).toBe('{"code":7}');
    expect((await run("local function f() return 1 + f() end f()")).error?.message).toContain("stack overflow");
  });

  it("reports an error in a thread that the code started", async () => {
    expect(await textOf('task.spawn(function() error("aside") end)')).toContain("error: script:1: aside");
  });

  it("puts the error before long output", async () => {
    expect(await textOf('for i = 1, 5000 do print(i) end error("late")')).toMatch(/^error: script:1: late/);
  });

  it.each([
    "while true do end",
    "while true do pcall(function() while true do end end) end",
    "task.wait() while true do end",
    "coroutine.yield()",
  ])("stops %s at the timeout", { retry: 2 }, async (code) => {
    // Lets the plugin finish logging earlier tests' output, which would use up the second.
    await run("task.wait()");
    const { error, output } = await run(`print("in") ${code}`, { timeout: 1 });
    expect(error).toMatchObject({ kind: "timeout", line: 1 });
    expect(output).toEqual([{ level: "print", text: "in" }]);
    expect((await run("return 1")).values).toEqual([1]);
  });

  it("stops the code and its threads on cancellation", async () => {
    const controller = new AbortController();
    const code =
      "_G.ticks = 0 task.spawn(function() while task.wait() do _G.ticks += 1 end end) print(1) task.wait(60)";
    await place.runLuau({ code }, { signal: controller.signal, onOutput: () => controller.abort() }).catch(() => {});
    expect((await run("local n = _G.ticks task.wait() task.wait() return _G.ticks - n")).values).toEqual([0]);
  });
});

describe("state", () => {
  it("keeps globals within a session only, and gives an expression's value there", async () => {
    await run("count = 41 function show() print(count) end", { session: "one" });
    expect((await run("count + 1", { session: "one" })).values).toEqual([42]);
    expect((await run("show()", { session: "one" })).output).toEqual([{ level: "print", text: "41" }]);
    expect((await run("return count == nil", { session: "two" })).values).toEqual([true]);
    expect((await run("return count == nil")).values).toEqual([true]);
  });

  it("requires the present text of a module and of what it requires", async () => {
    await place.instanceCreate({ class: "ModuleScript", name: "Inner", parent: "ServerStorage" });
    await place.instanceCreate({ class: "ModuleScript", name: "Outer", parent: "ServerStorage" });
    await place.scriptSet({ target: "ServerStorage.Outer", source: 'print(script.Name) return {require("./Inner")}' });
    const code = "local outer = game.ServerStorage.Outer return require(outer)[1], require(outer) == require(outer)";
    for (const value of [7, 8]) {
      await place.scriptSet({ target: "ServerStorage.Inner", source: `return ${value}` });
      expect(await run(code, { session: "modules" })).toMatchObject({
        values: [value, true],
        output: [{ text: "Outer" }],
      });
    }
    await place.scriptSet({ target: "ServerStorage.Inner", source: "return require(script.Parent.Outer)" });
    expect((await run(code)).error?.message).toContain("recursively");
  });
});

describe("undo", () => {
  const names = async () =>
    (await run("local names = {} for _, c in workspace:GetChildren() do table.insert(names, c.Name) end return names"))
      .values[0];

  it("says that changes stayed after a throw, and one undo removes them and nothing else", async () => {
    await place.instanceCreate({ class: "Part", name: "Earlier", parent: "Workspace" });
    const before = await names();
    const text = await textOf('for i = 1, 3 do Instance.new("Part", workspace) end error("oops")');
    expect(text).toContain("Changes made before that stayed");
    expect(await names()).toHaveLength((before as string[]).length + 3);
    await place.history({ action: "undo" });
    expect(await names()).toEqual(before);
  });

  it("says when one undo step cannot hold", async () => {
    expect(await textOf('Instance.new("Folder", workspace) task.wait()')).toContain("yielded");
    expect(await textOf("workspace.Folder:Destroy()")).toContain("cannot bring back");
    expect((await run('Instance.new("Part"):Destroy() task.wait()')).notes).toEqual([]);
    expect(await textOf('Instance.new("Folder", game:GetService("CoreGui")):Destroy()')).not.toContain("bring back");
  });

  it("queues writes behind running code, but not reads or code with undo off", async () => {
    const slow = run("_G.go = false repeat task.wait() until _G.go");
    const queued = run("return _G.go");
    const expired = place.instanceSet({ target: "Workspace", properties: { Gravity: 1 }, timeout: 0.2 });
    await expect(expired).rejects.toMatchObject({ code: "timeout" });
    expect((await place.instanceGet({ target: "Workspace" })).class).toBe("Workspace");
    await run("_G.go = true", { undo: false });
    await slow;
    expect((await queued).values).toEqual([true]);
    expect((await run("return workspace.Gravity > 1")).values).toEqual([true]);
  });

  it("answers hundreds of queued calls, each with its own result", async () => {
    const results = await Promise.all(
      Array.from({ length: 200 }, (_, index) => run(`print(${index}) return ${index}`)),
    );
    for (const [index, result] of results.entries()) {
      expect(result).toMatchObject({ values: [index], output: [{ text: String(index) }] });
    }
  });
});
