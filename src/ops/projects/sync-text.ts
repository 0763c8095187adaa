import { counted } from "../../text/lists.js";
import { escapeInvisible, quote } from "../../text/values.js";
import { renderDiff } from "../files/diff-report.js";
import type { SyncInput, SyncResult } from "./sync-project.js";

const SHOWN = 8;

function listed(heading: string, items: string[], advice = "", limit = SHOWN): string[] {
  if (items.length === 0) return [];
  const more = items.length > limit ? ` and ${items.length - limit} more` : "";
  return [escapeInvisible(`${heading} ${items.slice(0, limit).join(", ")}${more}${advice && `. ${advice}`}`)];
}

const withFiles = (scripts: SyncResult["conflicts"]): string[] =>
  scripts.map(({ target, file }) => `${target} (${file ?? "file deleted"})`);

export function renderSync(result: SyncResult, { dry_run }: SyncInput): string {
  const { diff, snapshot, replacedTexts, syncs } = result;
  const pushed =
    diff === undefined
      ? [...listed("added", result.added), ...listed("changed", result.changed), ...listed("removed", result.removed)]
      : [diff.equal ? [] : `would make: ${renderDiff(diff)}`].flat();
  const done = [
    ...pushed,
    ...listed(
      dry_run ? "would pull" : "pulled",
      result.pulled.map(({ file }) => file as string),
    ),
  ];
  return [
    ...(syncs === undefined ? [] : [`stopped watching after ${counted(syncs, "sync")}`]),
    ...listed(
      "conflict, both texts kept:",
      withFiles(result.conflicts),
      'Merge them, or pass prefer: "disk" or "place".',
      50,
    ),
    ...(done.length === 0 && syncs === undefined ? ["nothing changed"] : done),
    ...listed(
      "edited in the place, kept:",
      withFiles(result.editedInPlace),
      'action: "pull" saves script text; prefer: "disk" discards the edits.',
    ),
    ...listed("edited on disk, not pushed:", withFiles(result.editedOnDisk)),
    ...listed("not in the project, kept:", result.extra, "prune: true removes them."),
    ...listed("a plugin cannot set", result.skipped),
    ...listed("not compared:", result.notCompared),
    ...(snapshot === undefined ? [] : [`to bring them back: history undo, or snapshot restore ${quote(snapshot)}`]),
    ...(replacedTexts === undefined ? [] : [`the texts that were replaced are in ${replacedTexts}`]),
  ].join("\n");
}
