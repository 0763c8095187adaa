import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { InstanceId } from "../../core/values.js";
import { ROOT, type Store } from "../../dom/store.js";
import { openDocument } from "../../formats/document.js";
import { writeProject } from "../../formats/rojo/index.js";
import type { OperationContext, Place } from "../context.js";
import { capturePlace, describeGaps } from "../models/capture.js";
import type { HeadlessPlace } from "../places/service.js";
import type { ExportInput, ExportResult } from "./project-export.js";
import { rememberScriptFiles } from "./script-files.js";
import { SyncRecord } from "./sync-record.js";

/** Our own engine can give what is closed to plugins too. */
async function savedCopy(headless: HeadlessPlace, dropUnknown: boolean | undefined): Promise<Store> {
  const folder = mkdtempSync(join(tmpdir(), "studlink-"));
  const save = async (name: string): Promise<Store> =>
    (await openDocument((await headless.save({ path: join(folder, name), copy: true, dropUnknown })).path)).store;
  try {
    // XML holds what binary refuses: unknown XML, and instances that lack a value.
    return await save("copy.rbxl").catch(() => save("copy.rbxlx"));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function read(
  context: OperationContext,
  place: Place,
  input: ExportInput,
): Promise<{ store: Store; root: InstanceId; gaps: string[]; parent: string }> {
  const headless = (input.target ?? "game") === "game" ? context.places.headless(place) : undefined;
  if (headless !== undefined)
    return { store: await savedCopy(headless, input.drop_unknown), root: ROOT, gaps: [], parent: "game" };
  const capture = await capturePlace(place, input.target);
  const { store, isWholePlace } = capture;
  if (isWholePlace) return { store, root: ROOT, gaps: describeGaps(capture), parent: "game" };
  return { store, root: store.firstChild(ROOT), gaps: capture.leftOut, parent: capture.parent.path };
}

export async function exportProject(context: OperationContext, input: ExportInput): Promise<ExportResult> {
  const place = await context.place();
  const { store, root, gaps, parent } = await read(context, place, input);
  const options = { path: input.path, root, overwrite: input.overwrite, dropUnknown: input.drop_unknown };
  const { project, files, instances, dropped, backup } = writeProject(store, "place", options);
  const record = await SyncRecord.open(context, place, project.path, parent);
  record.noteProject(project);
  await record.save();
  rememberScriptFiles(place, project, parent);
  return { path: project.path, files, instances, notCopied: [...gaps, ...dropped], backup };
}
