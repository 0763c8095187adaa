import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { dataPath, ensureDataFolder } from "../../host/data-folder.js";

const FOLDER = "recovery";
const FILES_NAMED = 3;
const ROBLOX_EXTENSION = /^\.rbx[lm]x?$/i;

/** Ties a recovery file to the file that it came from. Places with no file share one. */
function keyOf(path: string | undefined): string {
  return createHash("sha256")
    .update(path ?? "")
    .digest("hex")
    .slice(0, 10);
}

/** Where edits to `path` go if nobody saves them. It is an ordinary place file, in the original's format. */
export function newRecoveryPath(path: string | undefined, launchId: string): string {
  const extension = extname(path ?? "");
  const stem = basename(path ?? "Baseplate", extension).slice(0, 60);
  const time = new Date().toISOString().slice(0, 19).replaceAll(":", "-");
  const name = `${stem}.${keyOf(path)}.${time}.${launchId.slice(0, 4)}`;
  return join(ensureDataFolder(FOLDER), name + (ROBLOX_EXTENSION.test(extension) ? extension : ".rbxl"));
}

/** The newest few, newest first. */
export function recoveryFilesOf(path: string | undefined): string[] {
  const folder = dataPath(FOLDER);
  if (!existsSync(folder)) return [];
  const names = readdirSync(folder).filter(
    (name) => name.includes(`.${keyOf(path)}.`) && ROBLOX_EXTENSION.test(extname(name)),
  );
  return names
    .sort()
    .reverse()
    .slice(0, FILES_NAMED)
    .map((name) => join(folder, name));
}
