import type { Command } from "commander";
import { EXIT_CODES } from "../core/errors.js";
import type { ConfigOutcome } from "../host/clients/register.js";
import { CLIENTS } from "../host/clients/table.js";
import { globalFlags } from "./flags.js";
import { printResult } from "./output.js";

export function describeOutcome({ client, path, outcome, backup, problem }: ConfigOutcome): string {
  const title = CLIENTS.find(({ id }) => id === client)?.title;
  if (outcome === "failed") return `${title}: left ${path} alone: ${problem}`;
  const verb = { added: "added to", updated: "updated in", removed: "removed from", unchanged: "already in" }[outcome];
  return `${title}: ${verb} ${path}${backup ? ` (backup: ${backup})` : ""}`;
}

/** Prints what `install` or `uninstall` did, and fails the command if a config could not be changed. */
export function reportSetup(
  command: Command,
  result: { dryRun: boolean; clients: ConfigOutcome[] },
  lines: string[],
): void {
  const heading = result.dryRun ? ["Dry run: nothing is changed. A real run would report:"] : [];
  printResult(globalFlags(command).json ? JSON.stringify(result) : [...heading, ...lines].join("\n"));
  if (result.clients.some(({ outcome }) => outcome === "failed")) process.exitCode = EXIT_CODES.failed;
}
