import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Studlink } from "studlink";
import { expect } from "vitest";

const helpers = readFileSync(join(import.meta.dirname, "../engine/helpers.luau"), "utf8").replace(/\r?\n/g, " ");

/** Runs Luau that has `equal`, `near` and `raises`, and fails the test if it fails. */
export async function check(studlink: Studlink, studio: string, code: string) {
  const { error, values } = await studlink.runLuau({ studio, code: `${helpers} ${code}` });
  expect(error?.message).toBeUndefined();
  return values;
}
