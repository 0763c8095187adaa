import { cpSync, realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { builtFilePath } from "../../core/assets.js";
import { type Computer, findPrograms } from "../computer.js";
import { dataFolder, dataPath, ensureDataFolder } from "../data-folder.js";

/** How a client starts our server. */
export interface LaunchCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** Folders that package runners and version managers clear. */
const SHORT_LIVED = /[\\/](_npx|dlx|bunx-[^\\/]*|fnm_multishells)[\\/]/;
const PROGRAM_COPY = "program";

/** A link such as Homebrew's `bin/node` outlasts the versioned folder that it leads to. */
function lastingNodePath(computer: Computer): string {
  const running = realpathSync(process.execPath);
  return (
    findPrograms("node", computer).find((path) => !SHORT_LIVED.test(path) && realpathSync(path) === running) ?? running
  );
}

function isShortLived(): boolean {
  return SHORT_LIVED.test(builtFilePath("cli.js"));
}

/** Absolute paths only, since a desktop program's PATH is short, and no secret. */
export function launchCommand(computer: Computer, flags: string[]): LaunchCommand {
  const script = isShortLived() ? dataPath(PROGRAM_COPY, "dist", "cli.js") : builtFilePath("cli.js");
  const { STUDLINK_HOME, STUDLINK_PORT } = computer.env;
  const env = { ...(STUDLINK_HOME && { STUDLINK_HOME: dataFolder() }), ...(STUDLINK_PORT && { STUDLINK_PORT }) };
  return { command: lastingNodePath(computer), args: [script, "mcp", ...flags], env };
}

/** Copies the program out of a runner's cache to where `launchCommand` points. */
export function keepProgram(): void {
  if (!isShortLived()) return;
  const packageFolder = dirname(dirname(builtFilePath("cli.js")));
  removeProgramCopy();
  const copy = ensureDataFolder(PROGRAM_COPY);
  for (const name of ["package.json", "dist"]) cpSync(join(packageFolder, name), join(copy, name), { recursive: true });
}

export function removeProgramCopy(): void {
  rmSync(dataPath(PROGRAM_COPY), { recursive: true, force: true });
}
