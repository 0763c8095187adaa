import * as z from "zod";
import { defineOperation } from "../operation.js";
import { affected, chosenInstances, renderAffected } from "./schemas.js";

export const instanceRename = defineOperation({
  name: "instance_rename",
  group: "building",
  summary: "Rename instances: a new name, numbering, find and replace, letter case, prefix, suffix.",
  details: `The steps apply in this order: \`find\` and \`replace\` (plain text), \`case\`, \`name\`, \`prefix\` and \`suffix\`. \
In \`name\`, \`{name}\` is the result so far. In the last three, \`{n}\` counts the instances from \`start\` (1), padded \
with zeros to \`pad\` digits. \`case\` changes only A to Z. Scripts that use the old names are not changed.`,
  effect: "write",
  input: z.object({
    ...chosenInstances,
    name: z.string().optional().describe('Such as "Coin{n}"'),
    find: z.string().min(1).optional(),
    replace: z.string().optional(),
    case: z.enum(["lower", "upper", "title", "pascal", "camel", "snake", "kebab"]).optional(),
    prefix: z.string().optional(),
    suffix: z.string().optional(),
    start: z.number().int().optional(),
    pad: z.number().int().min(1).max(10).optional(),
  }),
  output: affected,
  positional: ["target", "name"],
  examples: [
    { title: "Number the coins", args: { target: "Workspace", filter: { tag: "Coin" }, name: "Coin{n}", pad: 2 } },
    { title: "Replace a word", args: { filter: { name: "Old*" }, find: "Old", replace: "New", dry_run: true } },
  ],
  render: (result, input): string => renderAffected(result, ["renamed", "rename"], input.dry_run),
});
