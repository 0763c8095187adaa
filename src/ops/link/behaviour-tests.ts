import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { StudlinkError } from "../../core/errors.js";
import { formatValue } from "../../text/values.js";
import type { Place } from "../context.js";
import { luauRun } from "../editing/run-luau.js";
import type { Probe } from "./selftest.js";

const HELPERS = "helpers.luau";

function readSource(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

function filesAt(path: string): string[] {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  const paths = isFolder
    ? readdirSync(path)
        .sort()
        .map((name) => join(path, name))
    : [path];
  const files = paths.filter((each) => /\.luau?$/i.test(each) && basename(each) !== HELPERS && existsSync(each));
  if (files.length === 0) throw new StudlinkError("not_found", `There is no .luau file at ${path}.`);
  return files;
}

/** Runs each file as one probe, with no undo recording: some test the recording itself. */
export async function runBehaviourTests(place: Place, path: string): Promise<Probe[]> {
  const files = filesAt(path);
  const folder = dirname(files[0]);
  const helpersPath = [folder, dirname(folder)].map((each) => join(each, HELPERS)).find(existsSync);
  const helpers = helpersPath === undefined ? "" : `${readSource(helpersPath)}\n`;
  const helperLines = helpers.split("\n").length - 1;
  const probes: Probe[] = [];
  for (const file of files) {
    const name = basename(file);
    const { end, values } = await place.call(luauRun, { code: helpers + readSource(file), name }, { undo: false });
    const [thrown = end] = values;
    const message = typeof thrown === "string" ? thrown : formatValue(thrown);
    const note = message.replace(/^([^:]*):(\d+):/, (whole, source: string, line: string) =>
      source === name && Number(line) > helperLines ? `line ${Number(line) - helperLines}:` : whole,
    );
    probes.push({ area: "file", name, ...(end === "returned" ? { outcome: "pass" } : { outcome: "fail", note }) });
  }
  return probes;
}
