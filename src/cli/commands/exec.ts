import type { Command } from "commander";
import { examplesHelp } from "../help.js";
import { readInput } from "../input.js";
import { runJob } from "../job.js";

export function define(command: Command): void {
  command
    .description("Run Luau, printing its output as it comes.")
    .argument("<code>", "Luau, or - for stdin")
    // Luau that opens with a comment looks like a flag.
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText(
      "after",
      examplesHelp([
        "exec 'print(#workspace:GetDescendants())'",
        "exec 'workspace.Gravity = 50' --place game.rbxl --save",
      ]),
    )
    .action(async (code: string) => {
      const flag = command.args.find((word) => /^--?[a-z][\w-]*(=.*)?$/i.test(word));
      if (flag) command.error(`error: unknown option '${flag}'`);
      if (command.args.length > 1) command.error("error: the code must be one argument; put it in quotes");
      await runJob(command, "run_luau", { code: code === "-" ? await readInput(code) : code }, { streamsOutput: true });
    });
}
