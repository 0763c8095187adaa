import { expect, onTestFinished, test } from "vitest";
import { Session } from "../../src/client/session.js";

// The session under the MCP server, handing off at once instead of after 45 s.
test("a long call answers with a handle, and job lists, waits for and cancels it", async () => {
  const session = new Session({ headless: true });
  onTestFinished(() => session.close());
  const ask = async (name, args, handOffAfterMs) =>
    (await session.request(name, args, { want: "text", handOffAfterMs })).text;

  const held = { code: "repeat task.wait() until workspace:GetAttribute('Go') return 'finished'", undo: false };
  expect(await ask("run_luau", held, 50)).toBe('still running: job {"action":"wait","id":"j1"}');
  expect(await ask("run_luau", { code: "task.wait(100)", undo: false }, 50)).toContain("j2");
  expect(await ask("job", {})).toMatch(/^j1 run_luau running.*\nj2 run_luau running/);
  expect(await ask("job", { action: "wait", id: "j1", timeout: 0.6 })).toMatch(/^j1 run_luau running/);
  expect(await ask("job", { action: "cancel", id: "j2" })).toContain("cancelled");
  await ask("instance_set", { target: "Workspace", attributes: { Go: true } });
  expect(await ask("job", { action: "wait", id: "j1" })).toContain('returned "finished"');
});
