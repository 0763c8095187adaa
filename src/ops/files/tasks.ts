import { StudlinkError } from "../../core/errors.js";
import { diffStores } from "../../dom/diff/index.js";
import { realTarget } from "../../formats/disk.js";
import { openDocument, type Saved, type SaveOptions } from "../../formats/document.js";
import { reportDiff } from "./build-report.js";
import type { DiffReport } from "./diff-report.js";

async function convert(from: string, options: SaveOptions & { path: string }): Promise<Saved> {
  const document = await openDocument(from);
  if (realTarget(from) === realTarget(options.path)) {
    throw new StudlinkError("bad_input", `${from} is both the input and the output.`, {
      hint: "Name another file to write.",
    });
  }
  return document.save(options);
}

async function diff(before: string, after: string): Promise<DiffReport> {
  return reportDiff(diffStores((await openDocument(before)).store, (await openDocument(after)).store));
}

export const fileTasks = { convert, diff };
