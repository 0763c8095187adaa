import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import fc from "fast-check";
import { SaxesParser } from "saxes";
import { describe, expect, test } from "vitest";
import { junitReport } from "../../src/ops/testing/junit.js";
import { openPlace, sharedPlace } from "../support/place.js";
import { newUser } from "../support/programs.js";
import { projectWith, spec } from "./support.js";

const SUM_SPEC = spec(`local sum = require(script.Parent.sum)
describe("sum", function()
  it("adds", function() expect(sum(1, 2)).to.equal(3) end)
  it("is wrong", function()
    print("about to fail")
    expect(sum(1, 2)).to.equal(4)
  end)
  it("throws inside", function()
    sum(1, nil)
  end)
  itSKIP("is skipped", function() end)
end)`);

function elementsOf(xml: string) {
  const elements: { name: string; attributes: Record<string, string> }[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", (tag) => elements.push(tag));
  parser.write(xml).close();
  return elements;
}

describe("specs", () => {
  let folder: string;
  const place = sharedPlace(() => {
    folder = projectWith({
      "src/sum.spec.luau": SUM_SPEC,
      "src/hooked/init.spec.luau": spec(`beforeEach(function(context) context.isReady = true end)
        it("outer", function() end)`),
      "src/hooked/inner.spec.luau": spec(`it("sees the hook", function(context) assert(context.isReady) end)
        it("knows its role", function() assert(_G.role == nil or _G.role()) end)
        it("runs on the framework's stack", function() assert(debug.traceback():find("runChildren")) end)`),
      "src/broken/load.spec.luau": 'local x = 1\nerror("no good")',
      "src/broken/syntax.spec.luau": "return function(",
      "src/broken/plan.spec.luau": spec('it("early", function() end)\nerror("bad plan")'),
      "src/slow/wait.spec.luau": spec(`it("first", function() task.wait() end)
        it("hangs", function()
          Instance.new("BindableEvent").Event:Wait()
        end)
        it("last", function() end)`),
      "src/slow/loop.spec.luau": spec(
        'it("before", function() end)\nit("spins", function()\nwhile true do end\nend)\nit("after", function() end)',
      ),
      "src/_Index/package/own.spec.luau": spec('it("is not ours", error)'),
      "checks/smoke.test.luau": "\uFEFFlocal parts = 0\r\nassert(parts > 0, 'no parts')\r\n",
    });
    return folder;
  });
  const statuses = ({ tests }) => tests.map(({ name, status }) => `${name}: ${status}`);

  test("each test has its result, with the project's file and the line that failed", async () => {
    const { result, text, failed } = await place.request("run_test", { target: 'ReplicatedStorage.Lib["sum.spec"]' });
    const file = join(folder, "src", "sum.spec.luau");
    expect(failed).toBe(true);
    expect(result).toMatchObject({ passed: 1, failed: 2, skipped: 1 });
    expect(result.tests).toMatchObject([
      { suite: "ReplicatedStorage.Lib.sum.spec", name: "sum > adds", status: "passed", file, line: 4 },
      { name: "sum > is wrong", status: "failed", file, line: 7, message: "wanted 4, got 3" },
      { name: "sum > throws inside", file, line: 10, trace: [`${join(folder, "src", "sum.luau")}:2`, `${file}:10`] },
      { name: "sum > is skipped", status: "skipped" },
    ]);
    expect(text).toContain("about to fail");
  });

  test("one spec keeps the hooks above it, but not the tests there", async () => {
    const byFile = await place.runTest({ paths: [join(folder, "src", "hooked", "inner.spec.luau")] });
    expect(byFile).toMatchObject({ passed: 3, failed: 0 });
    const byTarget = await place.runTest({ target: "ReplicatedStorage.Lib.hooked" });
    expect(byTarget).toMatchObject({ passed: 4, failed: 0 });
  });

  test("an installed package's own specs run only when it is the target", async () => {
    const names = async (args) => (await place.runTest({ filter: "not ours", ...args })).tests.map(({ name }) => name);
    expect(await names({})).not.toContain("is not ours");
    expect(await names({ target: "ReplicatedStorage.Lib._Index.package" })).toEqual(["is not ours"]);
  });

  test("a spec that does not load or plan is one failure, and the others run", async () => {
    const { tests, passed } = await place.runTest({ target: "ReplicatedStorage.Lib.broken" });
    const failures = tests.filter(({ status }) => status === "failed").map(({ line, message }) => `${line} ${message}`);
    expect(failures).toEqual(["2 no good", expect.stringMatching(/^1 Expected/), "3 bad plan"]);
    expect(passed).toBe(1);
  });

  test("a test that waits for ever fails where it waits, and the rest go on", async () => {
    const result = await place.runTest({ filter: "wait.spec", target: "ReplicatedStorage.Lib.slow", role: "server" });
    expect(statuses(result)).toEqual(["first: passed", "hangs: failed", "last: passed"]);
    expect(result.tests[1]).toMatchObject({ line: 4, message: "It was still waiting after 30 s." });
  });

  test("a run that is stopped still gives what it had, and leaves nothing behind", async () => {
    const result = await place.runTest({ filter: "loop.spec", target: "ReplicatedStorage.Lib.slow", timeout: 3 });
    expect(statuses(result)).toEqual(["before: passed", "spins: failed", "after: skipped"]);
    expect(result.tests[1].line).toBe(4);
    expect((await place.runLuau({ code: "return next(shared) == nil" })).values).toEqual([true]);
  });

  test.each([
    ["server", "return not RunService:IsClient()"],
    ["client2", 'return game.Players.LocalPlayer.Name == "Player2"'],
  ])("in the role %s, a playtest is started and stopped", async (role, check) => {
    const setup = `local RunService = game:GetService("RunService") _G.role = function() ${check} end`;
    expect(await place.runTest({ role, setup, target: "ReplicatedStorage.Lib.hooked" })).toMatchObject({
      passed: 4,
      failed: 0,
    });
    expect((await place.playStop({})).wasRunning).toBe(false);
  });

  test.each([
    [{ filter: "no such test", target: "ReplicatedStorage.Lib.hooked" }, "no tests found"],
    [{ filter: "is skipped", target: 'ReplicatedStorage.Lib["sum.spec"]' }, "nothing was tested"],
    [{ code: 'game:GetService("TestService"):Check(false, "sums")' }, "sums"],
    [
      {
        code: "local e = Instance.new('BindableEvent') e.Event:Connect(function() error('in a handler') end) e:Fire() task.wait()",
      },
      "in a handler",
    ],
    [{ code: "return false" }, "returned false"],
    [{ code: "task.spawn(function() error('in a thread') end)" }, "in a thread"],
    [{ code: "return function() end" }, "which nothing ran"],
  ])("%j is not a pass", async (args, reason) => {
    expect(await place.request("run_test", args)).toMatchObject({
      failed: true,
      text: expect.stringContaining(reason),
    });
  });

  test("a folder's test scripts run, with their own lines", async () => {
    const { tests } = await place.runTest({ paths: [join(folder, "checks")], code: "assert(true)" });
    expect(tests).toMatchObject([{ status: "passed" }, { status: "failed", line: 2, message: "no parts" }]);
  });

  test.each([
    [() => ({ paths: [join(folder, "missing")] }), "There is no file or folder"],
    [() => ({ paths: [join(folder, "default.project.json")] }), "neither a Luau script nor a scenario"],
    [() => ({ junit: join(folder, "src", "sum.luau") }), "must end in .xml"],
    [() => ({ setup: "local" }), "setup:1:"],
    [() => ({ target: "ReplicatedStorage.Lob" }), "Lob"],
  ])("bad input is refused (%#)", async (args, message) => {
    await expect(place.runTest(args())).rejects.toThrow(message);
  });
});

test("a roblox-ts project's specs and modules load again and again", async () => {
  const runtime = readFileSync(createRequire(import.meta.url).resolve("roblox-ts/include/RuntimeLib.lua"), "utf8");
  const importing =
    'require(game.ReplicatedStorage.Lib.RuntimeLib).import(script or game, game.ReplicatedStorage.Lib, "compiled")';
  const folder = projectWith({
    "src/RuntimeLib.luau": runtime,
    "src/Promise.luau": "return {}",
    "src/compiled.luau": "local TS = _G[script] return TS ~= nil",
    "src/compiled.spec.luau": spec(
      `it("imports", function() assert(not _G.hasRun) _G.hasRun = true assert(${importing}) end)`,
    ),
  });
  const place = await openPlace(folder);
  for (const _ of ["first", "second"]) {
    expect(await place.runTest({})).toMatchObject({ passed: 1, failed: 0 });
    expect(await place.runLuau({ code: `return ${importing}` })).toMatchObject({ values: [true] });
  }
});

test("specs with no TestEZ are an error that says so", async () => {
  const place = await openPlace(projectWith({ "src/sum.spec.luau": SUM_SPEC }, { hasTestEz: false }));
  await expect(place.runTest({})).rejects.toThrow("has 1 spec, such as");
});

test("specs under a jest.config go to the place's Jest, which can load modules afresh", async () => {
  const folder = projectWith(
    {
      "src/jest.config.luau": "return {}",
      "src/sum.test.luau": '\nerror("not equal")',
      "src/Jest.luau": `return { runCLI = function(root)
        local _, message = pcall(debug.loadmodule(root["sum.test"]))
        local tests = {
          { ancestorTitles = { "sum" }, title = "adds", status = "failed", failureMessages = { "\\27[31m" .. message } },
          { ancestorTitles = {}, title = "later", status = "todo", failureMessages = {} },
        }
        local results = { testResults = { { testFilePath = "Lib/sum.test", testResults = tests } } }
        return { expect = function() return { results = results } end }
      end }`,
    },
    { hasTestEz: false },
  );
  const { tests } = await (await openPlace(folder)).runTest({});
  expect(tests).toMatchObject([
    { name: "sum > adds", file: join(folder, "src", "sum.test.luau"), line: 2, message: "not equal" },
    { name: "later", status: "skipped" },
  ]);
});

test("studlink test exits with 1 on a failure and writes JUnit, and with 0 once it is filtered out", async () => {
  const user = await newUser();
  const cwd = projectWith({ "src/sum.spec.luau": SUM_SPEC });
  const failing = await user.run(["test", "--place", ".", "--junit", "reports/junit.xml"], { cwd });
  expect(failing.code).toBe(1);
  expect(failing.stdout).toContain('FAIL "sum > is wrong" at src/sum.spec.luau:7');
  const elements = elementsOf(readFileSync(join(cwd, "reports", "junit.xml"), "utf8"));
  expect(elements[0].attributes).toMatchObject({ tests: "4", failures: "2", skipped: "1" });
  expect(elements[3].attributes).toMatchObject({ name: "sum > is wrong", file: "src/sum.spec.luau", line: "7" });
  expect((await user.run(["test", "src", "--place", ".", "--filter", "adds"], { cwd })).code).toBe(0);
});

test("any text makes a well-formed JUnit report", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string());
  fc.assert(
    fc.property(text, text, (name, message) => {
      const elements = elementsOf(junitReport([{ suite: name, name, status: "failed", message }]));
      expect(elements.map((element) => element.name)).toEqual(["testsuites", "testsuite", "testcase", "failure"]);
    }),
    { seed: 7 },
  );
});
