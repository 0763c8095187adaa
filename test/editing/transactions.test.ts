import { describe, expect, it } from "vitest";
import type { PluginConnection } from "../../src/hub/link/connection.js";
import { eventually, run, startRig, within } from "../link/rig.js";

function write(connection: PluginConnection, handler: string, args: object, more = {}) {
  return connection.call({ handler, args, write: true, caller: "first", ...more }, within(60));
}

function addFolder(connection: PluginConnection, name: string, more = {}) {
  return write(connection, "instance_create", { class: "Folder", name, parent: "ServerStorage" }, more);
}

const FOLDERS =
  'local names = "" for _, child in game.ServerStorage:GetChildren() do names ..= child.Name end return names';

describe.concurrent("the write queue", () => {
  it("rolls back an abandoned transaction, and then lets the next write go", async (test) => {
    const { connection } = await startRig(test);
    await write(connection, "transaction_begin", { id: "t" });
    await addFolder(connection, "A", { transaction: "t" });
    const waiting = addFolder(connection, "B");
    expect(await run(connection, FOLDERS)).toBe("A");
    await waiting;
    expect(await run(connection, FOLDERS)).toBe("B");
    await expect(addFolder(connection, "C", { transaction: "t" })).rejects.toThrow("rolled it back");
  });

  it("commits an open recording when the plugin unloads", async (test) => {
    const { connection, engine } = await startRig(test);
    await write(connection, "transaction_begin", { id: "t" });
    await addFolder(connection, "A", { transaction: "t" });
    const { epoch } = connection.info;
    await engine.loadPlugins();
    await eventually(() => connection.info.epoch !== epoch);
    await addFolder(connection, "B");
    await write(connection, "history", { action: "undo" });
    expect(await run(connection, FOLDERS)).toBe("A");
    expect(await run(connection, `game:GetService("ChangeHistoryService"):Undo() ${FOLDERS}`)).toBe("");
  });

  it("keeps one client from undoing another's step", async (test) => {
    const { connection } = await startRig(test, { fps: 60 });
    await addFolder(connection, "A");
    await addFolder(connection, "B", { caller: "second" });
    await expect(write(connection, "history", { action: "undo" })).rejects.toThrow("another client's");
    await write(connection, "history", { action: "undo" }, { caller: "second" });
    await write(connection, "history", { action: "undo" });
    expect(await run(connection, FOLDERS)).toBe("");
  });
});
