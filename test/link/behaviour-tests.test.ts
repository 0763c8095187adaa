import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/files.js";
import { openPlace } from "../support/place.js";

it("selftest runs files of asserts, and reports a failure by the file's own line", async () => {
  const studlink = await openPlace();
  const folder = scratchFolder();
  writeFileSync(join(folder, "helpers.luau"), "-- Shared.\r\nlocal answer = 42 -- by all");
  writeFileSync(join(folder, "good.luau"), "\uFEFFassert(answer == 42)");
  writeFileSync(join(folder, "wrong.luau"), '\nerror("no")');
  const { probes } = await studlink.selftest({ area: "json", path: folder });
  expect(probes.filter(({ area }) => area === "file")).toEqual([
    { area: "file", name: "good.luau", outcome: "pass" },
    { area: "file", name: "wrong.luau", outcome: "fail", note: "line 2: no" },
  ]);
  await expect(studlink.selftest({ path: join(folder, "missing") })).rejects.toThrow("no .luau file");
});
