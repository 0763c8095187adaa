import { appendFileSync, copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "studlink";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/files.js";
import { openPlace } from "../support/place.js";

function sampleCopy() {
  const path = join(scratchFolder(), "game.rbxlx");
  copyFileSync("examples/sample.rbxlx", path);
  return path;
}

test("output streams before the call ends, and a closed connection refuses calls", async () => {
  const studlink = await connect({ headless: true });
  const controller = new AbortController();
  const lines = [];
  const onOutput = (text, level) => lines.push([level, text]) && controller.abort();
  const ran = await studlink.runLuau({ code: "warn('early') task.wait(100)" }, { onOutput, signal: controller.signal });
  expect(lines).toEqual([["warn", "early"]]);
  expect(ran.error.kind).toBe("cancelled");
  await studlink[Symbol.asyncDispose]();
  await expect(studlink.studioList()).rejects.toMatchObject({ code: "cancelled" });
});

test("a save never replaces a file that changed on disk, or one that was not asked for", async () => {
  const [path, other] = [sampleCopy(), sampleCopy()];
  const studlink = await openPlace(path);
  await studlink.instanceDelete({ target: "Workspace.House" });
  appendFileSync(path, "\n");
  const before = readFileSync(path);
  await expect(studlink.placeSave()).rejects.toMatchObject({ code: "conflict" });
  await expect(studlink.placeSave({ path: other })).rejects.toThrow(/exists/);
  expect(readFileSync(path)).toEqual(before);
  await studlink.placeSave({ overwrite: true });
  expect(readFileSync(path, "utf8")).not.toContain("House");
});

test("closing refuses to drop unsaved work unless told to", async () => {
  const studlink = await openPlace(sampleCopy());
  await studlink.instanceDelete({ target: "Workspace.House" });
  await expect(studlink.placeClose()).rejects.toMatchObject({
    code: "refused",
    hint: expect.stringContaining("discard"),
  });
  expect(await studlink.placeClose({ discard: true })).toEqual({ closed: true });
  expect((await studlink.studioList()).places).toEqual([]);
});

test("a copy has the place's contents, and is reached only by name", async () => {
  const studlink = await openPlace(sampleCopy());
  const { id } = await studlink.placeOpen({ copy: true });
  await studlink.instanceDelete({ target: "Workspace.House.Door", studio: id });
  const count = { code: "return #workspace.House:GetChildren()" };
  expect((await studlink.runLuau(count)).values).toEqual([1]);
  expect((await studlink.runLuau({ ...count, studio: "copy" })).values).toEqual([0]);
  await expect(studlink.placeSave({ studio: id })).rejects.toThrow(/no file/);
});

test("modes hold for every route", async () => {
  const write = { op: "instance_set", args: { target: "Workspace", properties: { Gravity: 1 } } };
  const code = { op: "run_luau", args: { code: "return 1" } };
  const [reader, declarer] = await Promise.all([
    openPlace(undefined, { readOnly: true }),
    openPlace(undefined, { noCode: true }),
  ]);
  for (const { op, args } of [write, code, { op: "batch", args: { steps: [write] } }]) {
    await expect(reader.call(op, args)).rejects.toMatchObject({
      code: "refused",
      message: expect.stringContaining("read-only"),
    });
  }
  await expect(reader.instanceDelete({ target: "Workspace.Baseplate", dry_run: true })).resolves.toBeDefined();
  for (const { op, args } of [code, { op: "batch", args: { steps: [write, code], atomic: false } }]) {
    await expect(declarer.call(op, args)).rejects.toMatchObject({
      code: "refused",
      message: expect.stringContaining("no-code"),
    });
  }
  expect((await declarer.request(write.op, write.args)).text).toContain("Gravity=1");
});

test("opening a file again reads what changed on disk, but never drops edits for that", async () => {
  const path = sampleCopy();
  const rename = (from, to) => writeFileSync(path, readFileSync(path, "utf8").replace(`>${from}<`, `>${to}<`));
  const studlink = await openPlace(path);
  expect(await studlink.placeOpen({ path })).toMatchObject({ wasOpen: true });
  rename("House", "Villa2");
  expect((await studlink.placeOpen({ path })).wasOpen).toBe(false);
  await studlink.instanceDelete({ target: "Workspace.Villa2" });
  rename("Villa2", "Hut");
  expect((await studlink.request("place_open", { path })).text).toContain("changed on disk");
});
