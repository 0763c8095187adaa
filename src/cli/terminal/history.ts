import { existsSync, readFileSync } from "node:fs";
import { writeFileSync } from "atomically";
import { dataPath, ensureDataFolder } from "../../host/data-folder.js";

/** Plain lines, newest first. */
const FILE = "terminal-history";

export const HISTORY_SIZE = 1000;

export function loadHistory(): string[] {
  return existsSync(dataPath(FILE)) ? readFileSync(dataPath(FILE), "utf8").split(/\r?\n/).filter(Boolean) : [];
}

export function saveHistory(lines: string[]): void {
  ensureDataFolder();
  writeFileSync(dataPath(FILE), lines.join("\n"), { mode: 0o600, fsync: false });
}
