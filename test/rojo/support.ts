import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { diffStores } from "../../src/dom/diff/index.js";
import { reportDiff } from "../../src/ops/files/build-report.js";
import { scratchFolder } from "../support/files.js";

/** A new folder with these files. An object is written as JSON. */
export function folderWith(files, folder = scratchFolder()) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(folder, path), isRaw ? content : JSON.stringify(content, undefined, 2));
  }
  return folder;
}

/** Undefined when the two are the same; otherwise the start of what differs. */
export function differences(before, after, options) {
  const diff = diffStores(before, after, options);
  const count = diff.added.length + diff.removed.length + diff.changed.length;
  return count === 0 ? undefined : JSON.stringify(reportDiff(diff)).slice(0, 1500);
}
