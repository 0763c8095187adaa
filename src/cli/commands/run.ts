import { basename } from "node:path";
import type { Command } from "commander";
import { examplesHelp } from "../help.js";
import { readInput } from "../input.js";
import { runJob } from "../job.js";

export function define(command: Command): void {
  command
    .description("Run a Luau file, printing its output as it comes.")
    .argument("<file>", "a Luau file, or - for stdin")
    .argument("[args...]", "strings that the script gets as ...; put -- before any that start with a dash")
    .addHelpText("after", examplesHelp(["run build.luau --headless --save-as out.rbxl", "run rename.luau Door Gate"]))
    .action(async (file: string, args: string[]) => {
      const name = file === "-" ? "stdin" : basename(file);
      await runJob(command, "run_luau", { code: await readInput(file), args, name }, { streamsOutput: true });
    });
}
