import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { inEditor } from "./in-editor.js";

const folder = join(import.meta.dirname, "games");

describe("a headless playtest keeps Roblox's rules", () => {
  it.each(readdirSync(folder))("%s", async (name) => {
    const { failure, output } = await inEditor(readFileSync(join(folder, name), "utf8"));
    expect(failure, output.join("\n")).toBeUndefined();
  });
});
