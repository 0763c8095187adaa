import * as z from "zod";
import { address, dryRun } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { targets, valuesInput } from "../values.js";
import { affected, renderAffected, vector } from "./schemas.js";

export const instanceClone = defineOperation({
  name: "instance_clone",
  group: "building",
  summary: "Copy instances once, beside the original or into parent.",
  details: `References inside a copy point inside that copy. As with \`Clone\`, descendants that are not \`Archivable\` are \
left out; the reply counts them.`,
  effect: "write",
  input: z.object({
    target: targets,
    parent: address.optional(),
    name: z.string().optional(),
    offset: vector.optional().describe("Studs, in world space"),
    properties: valuesInput.optional(),
    attributes: valuesInput.optional(),
    dry_run: dryRun,
  }),
  output: affected,
  positional: ["target", "parent"],
  examples: [{ title: "A copy overhead", args: { target: "Workspace.Baseplate", name: "Roof", offset: [0, 40, 0] } }],
  render: (result, input): string => renderAffected(result, ["created", "copy"], input.dry_run),
});
