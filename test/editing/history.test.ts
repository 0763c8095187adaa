import { beforeAll, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";

const place = sharedPlace();
const target = "ServerStorage.Module";
const read = async (expression: string) =>
  (await place.runLuau({ code: `return ${expression}`, undo: false })).values[0];
const setGravity = (Gravity: number, more = {}) =>
  place.instanceSet({ target: "Workspace", properties: { Gravity }, ...more });
const labels = async () => (await place.history({ action: "list", count: 200 })).entries.map(({ label }) => label);
const source = () => read("game.ServerStorage.Module.Source");

/** As a person or another plugin would, behind Studlink's back. */
const inStudio = (code: string) =>
  place.runLuau({ code: `local history = game:GetService("ChangeHistoryService") ${code} task.wait()`, undo: false });

beforeAll(() => place.instanceCreate({ class: "ModuleScript", name: "Module", parent: "ServerStorage" }));

it("undoes and redoes one write at a time", async () => {
  await setGravity(10);
  await setGravity(20);
  expect((await place.request("history", { action: "undo" })).text).toContain("undid instance_set");
  expect(await read("workspace.Gravity")).toBe(10);
  await place.history({ action: "redo" });
  expect(await read("workspace.Gravity")).toBe(20);
  await expect(place.history({ action: "redo" })).rejects.toThrow("nothing to redo");
});

it("leaves no step for a write that changed nothing", async () => {
  await setGravity(30);
  const before = await labels();
  await setGravity(30);
  await place.runLuau({ code: "return 1" });
  expect(await labels()).toEqual(before);
});

it("restores script text, past the limit of the Source property too", async () => {
  const long = `--${"x".repeat(300_000)}`;
  await place.scriptSet({ target, source: long });
  await place.scriptSet({ target, source: "return 2" });
  await place.history({ action: "undo" });
  expect(await source()).toBe(long);
  await place.history({ action: "redo" });
  expect(await source()).toBe("return 2");
});

it("refuses to undo script text that has been edited since", async () => {
  await place.scriptSet({ target, source: "return 3" });
  await inStudio(
    'game:GetService("ScriptEditorService"):UpdateSourceAsync(game.ServerStorage.Module, function() return "typed" end)',
  );
  await expect(place.history({ action: "undo" })).rejects.toThrow("edited since");
  expect(await source()).toBe("typed");
});

it("goes back to a waypoint", async () => {
  await setGravity(40);
  await place.history({ action: "waypoint", name: "mark" });
  await setGravity(41);
  await place.scriptSet({ target, source: "return 4" });
  await setGravity(42);
  expect((await labels()).slice(0, 4)).toEqual(["instance_set", "script_set", "instance_set", "mark"]);
  expect((await place.history({ action: "undo", name: "mark" })).entries).toHaveLength(3);
  expect([await read("workspace.Gravity"), await source()]).toEqual([40, "typed"]);
});

it("does not undo a person's step, or past one", async () => {
  await place.history({ action: "waypoint", name: "mine" });
  await setGravity(50);
  await inStudio('workspace.Gravity = 51 history:SetWaypoint("Move")');
  await expect(place.history({ action: "undo" })).rejects.toThrow('"Move", which is not yours');
  await setGravity(52);
  await expect(place.history({ action: "undo", name: "mine" })).rejects.toThrow("nothing was undone");
  expect(await place.history({ action: "undo", count: 2 })).toMatchObject({ stopped: expect.stringContaining("Move") });
  expect(await read("workspace.Gravity")).toBe(51);
});

it("does not undo a script's text from under a person's step", async () => {
  await place.scriptSet({ target, source: "return 'under'" });
  await inStudio('workspace.Gravity = 55 history:SetWaypoint("Scale")');
  await expect(place.history({ action: "undo" })).rejects.toThrow('"Scale", which is not yours');
});

it("completes a person's Undo of a step with its script text", async () => {
  await place.scriptSet({ target, source: "return 5" });
  await place.batch({
    steps: [
      { op: "instance_set", args: { target: "Workspace", properties: { Gravity: 60 } } },
      { op: "script_set", args: { target, source: "return 6" } },
    ],
  });
  await inStudio("history:Undo() task.wait() task.wait()");
  expect(await source()).toBe("return 5");
});

it("keeps a change made with undo off out of the next step", async () => {
  await setGravity(70, { undo: false });
  await place.instanceCreate({ class: "Folder", parent: "Workspace" });
  await place.history({ action: "undo" });
  expect(await read("workspace.Gravity")).toBe(70);
});

it("refuses a write when there is no recording to be had, unless undo is off", async () => {
  await inStudio('_G.recording = history:TryBeginRecording("busy")');
  await expect(setGravity(80)).rejects.toMatchObject({ code: "refused", hint: expect.stringContaining("undo: false") });
  await expect(setGravity(80)).rejects.toThrow("undo recording open");
  await setGravity(81, { undo: false });
  await inStudio("history:FinishRecording(_G.recording, Enum.FinishRecordingOperation.Commit)");
  expect(await read("workspace.Gravity")).toBe(81);
});
