import { basename } from "node:path";
import { type BuildStep, listFiles, writeOutput } from "../step.js";

const COMMAND_FILES = "src/cli/commands/*.ts";
const OUTPUT = "src/generated/commands.ts";

/** Each file in the commands folder is the command of that name, loaded only when it is typed. */
export const step: BuildStep = {
  name: "cli-commands",
  inputs: [COMMAND_FILES, "build/steps/cli-commands.ts"],
  outputs: [OUTPUT],
  run(): void {
    const names = listFiles(COMMAND_FILES).map((file) => basename(file, ".ts"));
    const loaders = names.map((name) => `  ["${name}", () => import("../cli/commands/${name}.js")],`);
    writeOutput(
      OUTPUT,
      `import type { Command } from "commander";
export const COMMAND_LOADERS = new Map<string, () => Promise<{ define(command: Command): void }>>([\n${loaders.join("\n")}\n]);\n`,
    );
  },
};
