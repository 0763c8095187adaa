import * as z from "zod";
import { counted } from "../../text/lists.js";
import { dryRun } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { targets } from "../values.js";
import { assetId, formatId, type IdUses, idUses, mentionLines, remapFields, renderIdChanges } from "./asset-ids.js";

function renderList(uses: IdUses): string {
  return [
    ...uses.instances.map(({ address, id }) => `${formatId(id)} ${address}`),
    ...mentionLines(uses),
    `${counted(uses.instances.length, "Animation")}, ${counted(uses.inScripts.length, "id")} in scripts`,
  ].join("\n");
}

export const animationIds = defineOperation({
  name: "animation_ids",
  group: "media",
  summary: "List, set or remap the ids of Animations, and find or replace them in scripts.",
  details: `An id matches in any spelling: a number, \`rbxassetid://\` or a web address. In scripts, \`list\` reports the ids \
that Animations use, and asset addresses on a line or in a script whose name mentions "anim".`,
  effect: "write",
  onlyReads: ({ action }): boolean => action === "list",
  input: z.object({
    action: z.enum(["list", "set", "remap"]).default("list"),
    target: targets.optional().describe("Animations, or where to look"),
    id: assetId.optional(),
    ...remapFields,
    dry_run: dryRun,
  }),
  output: idUses,
  positional: ["action", "target", "id"],
  examples: [
    { title: "Every id", args: {} },
    { title: "After uploading again", args: { action: "remap", map: { "507770239": "1234567890" }, scripts: true } },
  ],
  render: (uses, input): string => (input.action === "list" ? renderList(uses) : renderIdChanges(uses, input)),
});
