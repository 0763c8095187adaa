import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

/** Windows cannot start a script as if it were the executable that it stands in for. */
export const canStandIn = process.platform !== "win32";

/** Puts an executable at `path` that runs one of the scripts in `test/setup/stand-ins`. */
export function placeStandIn(path: string, script: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `#!/bin/sh\nexec "${process.execPath}" "${resolve("test/setup/stand-ins", script)}" "$@"\n`, {
    mode: 0o755,
  });
  return path;
}
