import { beforeAll, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";

const place = sharedPlace();
const read = async (expression: string) => (await place.runLuau({ code: `return ${expression}` })).values[0];
const create = (className: string, name: string, parent: string, as?: string) => ({
  op: "instance_create",
  args: { class: className, name, parent },
  as,
});
const setSource = (target: string, source: string) => ({ op: "script_set", args: { target, source } });
const broken = { op: "instance_set", args: { target: "Workspace", properties: { Gravty: 1 } } };
const STATE = "{#game:GetDescendants(), workspace.Gravity, game.ServerStorage.Module.Source, workspace.Old:GetTags()}";

beforeAll(() =>
  place.batch({
    steps: [
      create("ModuleScript", "Module", "ServerStorage"),
      setSource("ServerStorage.Module", "return 1"),
      create("Part", "Old", "Workspace"),
    ],
  }),
);

it("lets later steps name what earlier ones made, and is one undo step", async () => {
  const before = await read(STATE);
  await place.batch({
    steps: [
      create("Model", "Old", "Workspace", "door"),
      create("Part", "Handle", "$door"),
      create("Script", "Open", "$door.Handle", "code"),
      setSource("$code", "print('$door')"),
      { op: "instance_set", args: { target: "$door", properties: { Name: "Door", PrimaryPart: "$door.Handle" } } },
      setSource("ServerStorage.Module", "return 2"),
    ],
  });
  expect(await read("workspace.Door.PrimaryPart.Open.Source")).toBe("print('$door')");
  await place.history({ action: "undo" });
  expect(await read(STATE)).toEqual(before);
});

it.each([
  ["plain steps", []],
  ["script text", [setSource("ServerStorage.Module", "return 3")]],
])("rolls back %s, names the failing step and leaves no undo step", async (_, more) => {
  await place.instanceSet({ target: "Workspace", properties: { Gravity: 100 + more.length } });
  const [before, history] = [await read(STATE), await place.history({ action: "list" })];
  const steps = [
    create("Part", "New", "Workspace"),
    ...more,
    { op: "instance_set", args: { target: "Workspace", properties: { Gravity: 5 } } },
    { op: "instance_delete", args: { target: "Workspace.Old" } },
    broken,
  ];
  await expect(place.batch({ steps })).rejects.toThrow(`Step ${steps.length} (instance_set)`);
  expect(await read(STATE)).toEqual(before);
  expect(await place.history({ action: "list" })).toEqual(history);
  await place.history({ action: "undo" });
  expect(await read("workspace.Gravity")).not.toBe(100 + more.length);
  expect(await read("workspace.Old.Name")).toBe("Old");
});

it.each([
  [{ op: "instance_crate", args: {} }, "instance_crate"],
  [{ op: "instance_set", args: { targt: "Workspace" } }, "targt"],
  [{ op: "run_luau", args: { code: "" } }, "cannot be rolled back"],
  [{ op: "history", args: { action: "undo" } }, "cannot be a step"],
  [{ op: "instance_get", args: { target: "Workspace", studio: "server" } }, "goes on the batch"],
  [{ op: "instance_get", args: { target: "$nothing" } }, "nothing"],
])("changes nothing when given %j", async (step, cause) => {
  const before = await read(STATE);
  await expect(place.batch({ steps: [create("Part", "New", "Workspace"), step] })).rejects.toThrow(
    new RegExp(`^Step 2 .*${cause}`, "s"),
  );
  expect(await read(STATE)).toEqual(before);
});

it("with atomic off, runs Luau, stops at a failure and keeps the rest as one step", async () => {
  const before = await read(STATE);
  const { steps, failure } = await place.batch({
    atomic: false,
    steps: [
      create("Part", "First", "Workspace"),
      { op: "run_luau", args: { code: "workspace.First:Clone().Parent = workspace return 7" } },
      broken,
      create("Part", "Never", "Workspace"),
    ],
  });
  expect(steps[1].text).toBe("returned 7");
  expect(failure).toMatchObject({ step: 3, op: "instance_set" });
  expect(await read('{#workspace:QueryDescendants("#First"), #workspace:QueryDescendants("#Never")}')).toEqual([2, 0]);
  await place.history({ action: "undo" });
  expect(await read(STATE)).toEqual(before);
});

it("never starts a batch that runs out of time while another write holds the queue", async () => {
  const holder = place.runLuau({ code: "_G.go = false repeat task.wait() until _G.go" });
  const steps = [setSource("ServerStorage.Module", "return 9")];
  await expect(place.batch({ steps, timeout: 0.2 })).rejects.toMatchObject({ code: "timeout" });
  await place.runLuau({ code: "_G.go = true", undo: false });
  await holder;
  expect(await read("game.ServerStorage.Module.Source")).toBe("return 1");
});

it("takes 500 steps and no more", async () => {
  const steps = Array.from({ length: 500 }, (_, index) => create("Folder", `F${index}`, "ReplicatedStorage"));
  await expect(place.batch({ steps: [...steps, steps[0]] })).rejects.toThrow("500");
  await place.batch({ steps });
  expect(await read("#game.ReplicatedStorage:GetChildren()")).toBe(500);
});
