import { expect, it } from "vitest";
import { luau, refusal, scene } from "../instances/support.js";
import { sharedPlace } from "../support/place.js";

const place = sharedPlace();

const welded = (className) =>
  scene(
    place,
    `local a = new("Part", "A", root, {Size = Vector3.one * 8})
    local b = new("Part", "B", root, {Position = Vector3.new(10, 0, 0)})
    local joint = new("${className}", "Joint", root, {Part0 = a, Part1 = b})
    if joint:IsA("Weld") then joint.C0 = CFrame.new(10, 0, 0) end`,
  );
const positions = (root) =>
  luau(place, `return tostring(game.${root}.A.Position) .. " " .. tostring(game.${root}.B.Position)`);
const AT_FIRST = "0, 0, 0 10, 0, 0";

it.each(["Weld", "WeldConstraint"])("a rollback leaves the parts of a %s where they were", async (className) => {
  const root = await welded(className);
  for (const properties of [{ Position: [0, 5, 0] }, { Orientation: [0, 90, 0] }, { CFrame: [1, 2, 3] }]) {
    const steps = [
      { op: "instance_set", args: { target: `${root}.A`, properties } },
      { op: "instance_delete", args: { target: "Workspace.Missing" } },
    ];
    await refusal(place.batch({ steps }));
    expect(await positions(root)).toBe(AT_FIRST);
  }
});

it.each(["Weld", "WeldConstraint"])("a restore puts back the parts of a %s", async (className) => {
  const root = await welded(className);
  await place.snapshot({ action: "save", name: className, target: root });
  for (const change of [
    "A.Position = Vector3.new(0, 5, 0)",
    "B.CFrame = CFrame.new(1, 2, 3)",
    "B.Position = Vector3.zero",
  ]) {
    await luau(place, `game.${root}.${change}`);
    await place.snapshot({ action: "restore", name: className });
    expect(await positions(root)).toBe(AT_FIRST);
  }
});

it("welded parts with the slight skew of old files keep their rotation through many moves", async () => {
  const root = await scene(
    place,
    `local last
    for index = 1, 20 do
      local part = new("Part", "P" .. index, root, {CFrame = CFrame.new(index, 0, 0, 0.9999, 0, 0, 0, 1, 0, 0, 0, 0.9999)})
      if last then new("Weld", "Joint", part, {Part0 = last, Part1 = part, C0 = CFrame.new(1, 0, 0)}) end
      last = part
    end`,
  );
  const args = { action: "add", target: root, class: "Part", properties: { Position: [0, 1, 0] } };
  const frames = `local all = {} for _, p in game.${root}:GetChildren() do all[p.Name] = tostring(p.CFrame) end return all`;
  const before = await luau(place, frames);
  await place.batch({ steps: Array(10).fill({ op: "instance_bulk", args }) });
  const code = `local p = game.${root}.P20 return {p.CFrame.XVector.X, p.Position.X, p.Position.Y, p.Joint.C1.XVector.X}`;
  expect(await luau(place, code)).toEqual([1, 20, 10, 1].map((value) => expect.closeTo(value, 1)));
  await place.history({ action: "undo" });
  expect(await luau(place, frames)).toEqual(before);
});
