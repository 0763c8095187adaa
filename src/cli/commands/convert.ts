import type { Command } from "commander";
import { globalFlags } from "../flags.js";
import { examplesHelp } from "../help.js";
import { runJob } from "../job.js";

export function define(command: Command): void {
  command
    .description("Convert between .rbxl, .rbxlx, .rbxm, .rbxmx and Rojo projects.")
    .argument("<in>", "a file, whose format is taken from its content, or a Rojo project")
    .argument("<out>", "its name chooses the format")
    .addHelpText(
      "after",
      examplesHelp(["convert game.rbxl game.rbxlx", "convert default.project.json game.rbxl --overwrite"]),
    )
    .action(async (from: string, to: string) => {
      const { overwrite, dropUnknown, useCommonest } = globalFlags(command);
      const args = { from, to, overwrite, drop_unknown: dropUnknown, use_commonest: useCommonest };
      await runJob(command, "file_convert", args, { standsAlone: true });
    });
}
