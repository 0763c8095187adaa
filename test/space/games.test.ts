import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { inEditor } from "../playtest/in-editor.js";

const folder = join(import.meta.dirname, "games");
/** On one line, so that errors give the line numbers of the test. */
const stage = readFileSync(join(import.meta.dirname, "stage.luau"), "utf8").replace(/\r?\n/g, " ");

describe("characters in a headless playtest", () => {
  it.each(readdirSync(folder))("%s", async (name) => {
    const source = `local STAGE = [=[${stage}]=] ${readFileSync(join(folder, name), "utf8")}`;
    const { failure, output } = await inEditor(source);
    expect(failure, output.join("\n")).toBeUndefined();
  });
});
