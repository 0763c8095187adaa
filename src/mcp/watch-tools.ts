import { watchFile } from "node:fs";
import { settingsPath } from "../host/settings.js";
import { currentGroups } from "./tool-list.js";

/** Calls `onChange` when the settings change the tool groups. It polls, because the file may not exist yet. */
export function watchToolGroups(onChange: () => void): void {
  let known = JSON.stringify(currentGroups());
  watchFile(settingsPath(), { interval: 500, persistent: false }, () => {
    const current = JSON.stringify(currentGroups());
    if (current !== known) onChange();
    known = current;
  });
}
