import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, it } from "vitest";
import { scratchFolder } from "../support/files.js";
import { openPlace, sharedPlace } from "../support/place.js";
import { setGame, valueIn } from "../support/playtest.js";

describe("simulated time", () => {
  const studlink = sharedPlace();
  const read = (code: string) => valueIn(studlink, "server", `return ${code}`) as Promise<number>;

  it("stands still between calls, and follows waits and skips", async () => {
    await studlink.playStart({ mode: "run" });
    const first = await read("time()");
    await sleep(200);
    const second = await read("time()");
    expect(second - first).toBeCloseTo(2 / 60);
    await studlink.playWait({ seconds: 90 });
    await read("task.wait(30)");
    expect((await read("time()")) - second).toBeCloseTo(120 + 4 / 60);
    const date = await read("os.time()");
    await studlink.playWait({ skip: 86_400, seconds: 10 });
    expect(Math.abs((await read("os.time()")) - date - 86_410)).toBeLessThanOrEqual(1);
  });

  it("gives the same run for the same seed", async () => {
    await setGame(studlink, {
      server:
        "_G.rolls = {} while task.wait(math.random()) do table.insert(_G.rolls, Random.new():NextNumber() + os.time()) end",
    });
    const play = async (seed: number) => {
      await studlink.playStart({ players: 2, seed });
      await studlink.playWait({ condition: "#_G.rolls >= 3" });
      await studlink.playPlayers({ action: "remove" });
      await studlink.playPlayers({ action: "add" });
      await studlink.playWait({ seconds: 2 });
      const run = await read("{ time(), _G.rolls }");
      await studlink.playStop({});
      return run;
    };
    const first = await play(7);
    expect(await play(7)).toEqual(first);
    expect(await play(8)).not.toEqual(first);
  });

  it("keeps a DataStore key in a local store, even for a published place", async () => {
    await setGame(studlink, { server: 'game:GetService("DataStoreService"):GetDataStore("Coins"):SetAsync("a", 5)' });
    await studlink.runLuau({ code: "game:SetPlaceId(11) game:SetUniverseId(12)" });
    expect(await studlink.playStart({ mode: "run" })).toMatchObject({ errorCount: 0 });
    await studlink.playWait({ seconds: 1 });
    expect(await read('game:GetService("DataStoreService"):GetDataStore("Coins"):GetAsync("a")')).toBe(5);
  });

  it("folds errors that take turns", async () => {
    const loop = (text: string) =>
      `game:GetService("RunService").Heartbeat:Connect(function() error("${text}", 0) end)`;
    await setGame(studlink, { server: `${loop("a")} ${loop("b")} task.wait(0.5) error("c", 0)` });
    await studlink.playStart({ mode: "run" });
    const { errors } = await studlink.playWait({ seconds: 1 });
    expect(Object.fromEntries(errors.map(({ text, count }) => [text, count]))).toEqual({ a: 60, b: 60, c: 1 });
  });

  it("names the project file behind an error", async () => {
    const folder = scratchFolder();
    const tree = { $className: "DataModel", ServerScriptService: { Main: { $path: "main.server.luau" } } };
    writeFileSync(join(folder, "default.project.json"), JSON.stringify({ name: "Game", tree }));
    writeFileSync(join(folder, "main.server.luau"), "\nprint(workspace.Missing)");
    const { errors } = await (await openPlace(folder)).playStart({ mode: "run" });
    expect(errors[0].file).toMatch(/main\.server\.luau:2$/);
  });

  it("refuses a number of players that the mode cannot have", async () => {
    await expect(studlink.playStart({ mode: "play", players: 2 })).rejects.toThrow("has one player");
    await expect(studlink.playStart({ players: 9 })).rejects.toMatchObject({ code: "bad_input" });
  });
});

describe("no-code mode", () => {
  it("plays the place's own scripts, but none that it wrote", async () => {
    const studlink = await openPlace(undefined, { noCode: true });
    const script = { class: "Script", parent: "ServerScriptService", properties: { Source: "print(1)" } };
    await studlink.instanceCreate({ class: "Part", parent: "Workspace" });
    await studlink.playStart({});
    await studlink.playWait({ seconds: 1 });
    await expect(studlink.playWait({ condition: "true" })).rejects.toThrow("no-code mode");
    await expect(studlink.instanceCreate({ ...script, studio: "server" })).rejects.toThrow("no-code mode");
    await studlink.playStop({});
    await studlink.instanceCreate(script);
    await expect(studlink.playStart({})).rejects.toThrow("written here in no-code mode");
  });
});
