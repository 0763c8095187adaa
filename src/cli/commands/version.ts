import type { Command } from "commander";
import { VERSION } from "../../core/version.js";
import { globalFlags } from "../flags.js";
import { printResult } from "../output.js";

export function define(command: Command): void {
  command.description("Print Studlink's version.").action(() => {
    printResult(globalFlags(command).json ? JSON.stringify({ version: VERSION }) : VERSION);
  });
}
