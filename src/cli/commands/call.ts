import type { Command } from "commander";
import { StudlinkError } from "../../core/errors.js";
import { examplesHelp } from "../help.js";
import { parseJsonInput, readInput } from "../input.js";
import { runJob } from "../job.js";

export function define(command: Command): void {
  command
    .description("Call any operation with JSON arguments.")
    .argument("<operation>")
    .argument("[json]", "an object, or - for stdin", "{}")
    .addHelpText("after", examplesHelp([`call instance_get '{"target":"Workspace"}'`, "call batch - < steps.json"]))
    .action(async (operation: string, json: string) => {
      const args = parseJsonInput(json === "-" ? await readInput(json) : json, "The arguments' text");
      if (typeof args !== "object" || args === null || Array.isArray(args)) {
        throw new StudlinkError("bad_input", "The arguments must be a JSON object.");
      }
      await runJob(command, operation, args);
    });
}
