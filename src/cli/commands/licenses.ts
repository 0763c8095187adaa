import type { Command } from "commander";
import { readAsset } from "../../core/assets.js";
import { printResult } from "../output.js";

export function define(command: Command): void {
  command
    .description("Print Studlink's licence and those of everything that it ships.")
    .action(() => printResult(String(readAsset("NOTICES.md"))));
}
