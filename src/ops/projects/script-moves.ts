import type { StoredString } from "../../core/values.js";
import type { SyncInput } from "./sync-project.js";
import { hashOfText, type SyncEntry } from "./sync-record.js";

/** `pushable` and `pullable` changed on one side, in the direction that this call does not go. */
export type Move = "same" | "push" | "pull" | "pushable" | "pullable" | "conflict";

/** Which way a script's text goes. */
export function moveOf(
  disk: StoredString,
  place: StoredString,
  known: SyncEntry | undefined,
  { action = "push", prefer }: SyncInput,
): Move {
  const [onDisk, inPlace] = [hashOfText(disk), hashOfText(place)];
  if (onDisk === inPlace) return "same";
  if (action === "push" && prefer === "disk") return "push";
  if (action === "pull" && prefer === "place") return "pull";
  const [agreed, ...earlier] = known?.texts ?? [];
  if (inPlace === agreed) return action === "pull" ? "pushable" : "push";
  // An undone sync, or a place that was closed unsaved, looks like an edit. Pulling it would lose the newer file.
  const isBehind = earlier.includes(inPlace);
  if (isBehind && action === "push") return "push";
  if (onDisk === agreed && !isBehind) return action === "push" ? "pullable" : "pull";
  if (prefer === undefined) return "conflict";
  return prefer === "disk" ? "push" : "pull";
}
