import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, it } from "vitest";
import { Document, openDocument, serialize } from "../../src/formats/document.js";
import { scratchFolder } from "../support/files.js";
import { add, differences, SAME, samplePlace } from "./support.js";

const isWindows = process.platform === "win32";
const original = serialize(samplePlace(), { format: "rbxl" });
let folder: string;
let path: string;
let document: Document;

beforeEach(async () => {
  folder = scratchFolder();
  path = join(folder, "Château 1.RBXL");
  writeFileSync(path, original);
  document = await openDocument(path);
  add(document.store, "Folder", "New");
});

async function expectSaved(file) {
  expect(differences(document.store, (await openDocument(file)).store)).toBe(SAME);
}

it("saves again and again, also after the file was only touched", async () => {
  utimesSync(path, 1, 1);
  await document.save();
  add(document.store, "Folder", "Newer");
  await document.save();
  await expectSaved(path);
  expect(readdirSync(folder)).toHaveLength(1);
});

it("does not overwrite a change on disk, even one that keeps the size and time", async () => {
  const { atime, mtime } = statSync(path);
  const changed = Buffer.from(original).fill(1, 24, 25);
  writeFileSync(path, changed);
  utimesSync(path, atime, mtime);
  await expect(document.save()).rejects.toMatchObject({ code: "conflict" });
  expect([readFileSync(path), readdirSync(folder).length]).toEqual([changed, 1]);
});

it("replaces another file only when told to", async () => {
  const other = join(folder, "other.rbxlx");
  writeFileSync(other, "precious");
  await expect(document.save({ path: other })).rejects.toMatchObject({ code: "refused" });
  expect(readFileSync(other, "utf8")).toBe("precious");
  expect(await document.save({ path: other, overwrite: true })).toMatchObject({ format: "rbxlx" });
  expect(document.path).toBe(other);
});

it("stays with its file after writing a copy", async () => {
  await document.save({ path: join(folder, "new", "copy.rbxl"), copy: true });
  await expectSaved(join(folder, "new", "copy.rbxl"));
  expect([document.path, readFileSync(path)]).toEqual([path, original]);
});

it("takes the format from the content, and keeps it", async () => {
  writeFileSync(path, serialize(samplePlace(), { format: "rbxlx" }));
  expect(await (await openDocument(path)).save()).toMatchObject({ format: "rbxlx" });
});

it("refuses a read-only file", async () => {
  chmodSync(path, 0o444);
  await expect(document.save()).rejects.toThrow(/read-only/);
  chmodSync(path, 0o644);
});

it.skipIf(isWindows)("writes through a symbolic link and keeps permissions", async () => {
  const link = join(folder, "link.rbxl");
  symlinkSync(path, link);
  chmodSync(path, 0o660);
  await document.save({ path: link });
  await expectSaved(path);
  expect([lstatSync(link).isSymbolicLink(), statSync(path).mode & 0o777]).toEqual([true, 0o660]);
});

it("says what is wrong with a path", async () => {
  await expect(openDocument(join(folder, "Château 2.RBXL"))).rejects.toMatchObject({
    code: "not_found",
    hint: `Did you mean ${path}?`,
  });
  await expect(document.save({ path: join(folder, "place.txt") })).rejects.toThrow(/which format/);
  await expect(document.save({ path: join(path, "inside.rbxl") })).rejects.toThrow(/Cannot save/);
  await expect(new Document(samplePlace()).save()).rejects.toThrow(/did not come from/);
});

it("leaves the old file whole when killed in the middle of a save", async () => {
  const script = `
    import { writeSync } from "node:fs";
    import { replaceFile } from ${JSON.stringify(new URL("../../src/formats/disk.ts", import.meta.url).href)};
    function* stalling() {
      yield Buffer.alloc(100000);
      writeSync(1, "half");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);
    }
    await replaceFile(process.argv[1], stalling(), () => {});`;
  const child = spawn(process.execPath, ["--import", "tsx", "--input-type=module", "-e", script, path]);
  await once(child.stdout, "data");
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(readFileSync(path)).toEqual(original);
});
