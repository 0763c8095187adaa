import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { completeLuau } from "../../src/cli/terminal/completion.js";
import { withLastingLocals } from "../../src/cli/terminal/locals.js";
import { Session } from "../../src/client/session.js";
import { newUser } from "../support/programs.js";

test("entries keep their state, continue over lines, and save", async () => {
  const user = await newUser();
  writeFileSync(join(user.home, "start up.luau"), "base = 40");
  const typed = [
    "local extra = 2",
    "function sum()",
    "  return base +",
    "    extra",
    "end",
    "sum()",
    "workspace.Gravity = sum()",
    ".save out.rbxl",
    ".exit",
    "print('too late')",
  ];
  const run = await user.run(["terminal", "--headless", "--script", "start up.luau"], { stdin: typed.join("\r\n") });
  expect(run).toMatchObject({ code: 0, stdout: expect.stringMatching(/^returned 42\nsaved .*out\.rbxl.*\n$/) });
  expect((await user.run(["exec", "print(workspace.Gravity)", "-p", "out.rbxl"])).stdout).toBe("42\n");
});

test.each([
  ["local a = 1 local b, c = 2, 3", "a = 1 b, c = 2, 3"],
  ["local n: number? = 1", "n = 1"],
  ["local function f() local x = 1 end local y = f()", "function f() local x = 1 end y = f()"],
  ["for i = 1, 2 do\nlocal x = i\nend", "for i = 1, 2 do local x = i end"],
  [
    `print("local a = 1", [=[ local b = 2 ]=]) -- do\nlocal c = 'end'`,
    `print("local a = 1", [=[ local b = 2 ]=]) -- do c = 'end'`,
  ],
  ["local x\nx = 1", "local x x = 1"],
])("only locals outside any block last: %s", (typed, run) => {
  expect(withLastingLocals(typed).replace(/\s+/g, " ").trim()).toBe(run);
});

test("piped code that stops short fails", async () => {
  const run = await (await newUser()).run(["terminal", "--headless"], { stdin: "if true then\n" });
  expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining("syntax error") });
});

test("Tab completes children, members and a table's keys", async () => {
  const session = new Session({ headless: true });
  onTestFinished(() => session.close());
  await session.request("run_luau", { code: "config = { speed = 1 }", session: "s" }, { want: "result" });
  const complete = (line) => completeLuau(line, session, { session: "s" });
  expect(await complete("print(workspace.Basep")).toEqual([["Baseplate"], "Basep"]);
  expect((await complete("workspace.Baseplate.Anch"))[0]).toEqual(["Anchored"]);
  expect((await complete("game:GetSer"))[0]).toEqual(["GetService"]);
  expect((await complete("config."))[0]).toEqual(["speed"]);
  expect((await complete("nothing.here."))[0]).toEqual([]);
});

test("shell completion offers commands, flags and listed values", async () => {
  const user = await newUser();
  const next = async (...typed) =>
    (await user.run(["completion", "words", `--start=${typed.pop()}`, "--", ...typed])).stdout;
  expect(await next("instance", "g")).toBe("get\n");
  expect(await next("instance", "set", "--prop")).toBe("--properties\n");
  expect(await next("history", "un")).toBe("undo\n");
  expect(await next("install", "--client", "cu")).toBe("cursor\n");
  expect(await next("exec", "--place", "")).toBe("");
});
