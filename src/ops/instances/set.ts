import * as z from "zod";
import { dryRun } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { targets, valuesInput } from "../values.js";
import { affected, renderAffected } from "./schemas.js";

export const instanceSet = defineOperation({
  name: "instance_set",
  group: "core",
  summary: "Set properties and attributes (null removes one), all or none.",
  details: `Values are read by each property's type, and all are checked before anything changes. The reply has them as \
they read back, and says where Roblox clamped or rounded one. \`Name\` and \`Parent\` are properties like any other.`,
  effect: "write",
  input: z.object({
    target: targets,
    properties: valuesInput.optional(),
    attributes: valuesInput.optional(),
    dry_run: dryRun,
  }),
  output: affected,
  positional: ["target"],
  examples: [
    {
      title: "Restyle a part",
      args: { target: "Workspace.Baseplate", properties: { Color: "#ff8800", Material: "Neon", Size: [64, 1, 64] } },
    },
    {
      title: "Attributes",
      args: { target: "Workspace", attributes: { Round: 1, Goal: { __type: "Vector3", x: 0, y: 5, z: 0 } } },
    },
  ],
  render: (result, input): string => renderAffected(result, ["set", "set"], input.dry_run),
});
