import * as z from "zod";
import { rowLines } from "../../text/rows.js";
import { defineOperation } from "../operation.js";
import { targets } from "../values.js";
import { fieldNames, instanceRow } from "./schemas.js";

export const instanceGet = defineOperation({
  name: "instance_get",
  group: "core",
  summary: "Properties that differ from the default, $attributes and tags.",
  details: `\`properties\` picks what to read: properties, parts of them (\`Size.Y\`), \`$Attribute\` or \`tags\`. \`all\` adds \
defaults and read-only properties. A script's \`Source\` is read only when named; \`script_get\` is the better way.

The result describes the target; with several, \`others\` has the rest.`,
  effect: "read",
  input: z.object({ target: targets, properties: fieldNames.optional(), all: z.boolean().optional() }),
  output: z.object({ ...instanceRow.shape, others: z.array(instanceRow).optional() }),
  positional: ["target"],
  examples: [
    { title: "What was changed from the defaults", args: { target: "Workspace.Baseplate" } },
    { title: "Chosen properties", args: { target: "Lighting", properties: ["ClockTime", "Ambient"] } },
  ],
  render: ({ others = [], ...first }): string => rowLines([first, ...others]).join("\n"),
});
