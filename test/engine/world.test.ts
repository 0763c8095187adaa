import { describe, expect, it, onTestFinished } from "vitest";
import { newBaseplate } from "../../src/engine/editor/baseplate.js";
import { Editor } from "../../src/engine/editor/editor.js";
import { runScript } from "../../src/engine/globals/environment.js";
import { World, type WorldRole } from "../../src/engine/world.js";

function newWorld(role: WorldRole) {
  const output: string[] = [];
  let seconds = 0;
  const world = new World({
    store: newBaseplate(),
    role,
    process: { network: "loopback", plugins: () => [], onOutput: (_, text) => void output.push(text) },
    clock: { now: () => seconds * 1000, elapsed: () => seconds },
  });
  return {
    world,
    output,
    start(source: string) {
      const script = world.create("Script", world.service("ServerScriptService"));
      script.set("Source", source);
      return runScript(script, world.gameRealm);
    },
    advance(frames: number) {
      for (let frame = 0; frame < frames; frame++) {
        seconds += 1 / 60;
        world.runFrame(1 / 60);
      }
    },
  };
}

describe("game scripts", () => {
  it("follow their world's clock, apart from other worlds", () => {
    const [server, client] = [newWorld("server"), newWorld("client")];
    for (const each of [server, client]) each.start("task.wait(60) print(math.round(tick()), math.round(time()))");
    server.advance(3599);
    expect(server.output).toEqual([]);
    server.advance(1);
    expect([server.output, client.output]).toEqual([["60 60"], []]);
  });

  it("end with their run", () => {
    const { world, start, advance, output } = newWorld("server");
    const run = start(
      'game:GetService("RunService").Heartbeat:Connect(function() print("beat") end) task.wait(1) print("late")',
    );
    advance(1);
    world.scheduler.stop(run);
    advance(100);
    expect(output).toEqual(["beat"]);
  });

  it.each([
    ["return script.Source", "lacking capability Plugin"],
    ['game:GetService("Selection"):Get()', "lacking capability Plugin"],
    ["coroutine.wrap(settings)()", "lacking capability Plugin"],
    ['loadstring("")', "loadstring() is not available"],
    ['game:GetService("HttpService"):GetAsync("not a url")', "game scripts have no network"],
  ])("may not run %s", (source, message) => {
    const { start, output } = newWorld("server");
    start(source);
    expect(output[0]).toContain(message);
  });
});

it("keeps the place and starts the plugins again when the VM dies", async () => {
  const output: string[] = [];
  const source = 'print(workspace:FindFirstChild("Part") ~= nil) Instance.new("Part", workspace)';
  const plugins = [{ name: "builder.lua", data: Buffer.from(source) }];
  const editor = await Editor.open({ plugins, network: "loopback" }, (_, text) => void output.push(text));
  onTestFinished(() => editor.stop());
  editor.world.post(() =>
    editor.world.scheduler.vm.enter(() => {
      throw new WebAssembly.RuntimeError("unreachable");
    }),
  );
  await expect.poll(() => output).toEqual(["false", expect.stringContaining("The Luau VM failed"), "true"]);
  expect(editor.isModified()).toBe(true);
});
