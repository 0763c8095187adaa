import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { completeLuau } from "../../src/cli/terminal/completion.js";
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

test("shell completion offers commands, then their flags", async () => {
  const user = await newUser();
  const next = async (...typed) => (await user.run(["completion", "words", "--", ...typed])).stdout.split("\n");
  expect(await next("instance")).toEqual(expect.arrayContaining(["get", "--place"]));
  expect(await next("instance", "set")).toContain("--properties");
  expect(await next("exec", "--place")).toEqual(["", ""]);
});
