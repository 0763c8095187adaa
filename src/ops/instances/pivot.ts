import * as z from "zod";
import { defineOperation } from "../operation.js";
import { luauValue } from "../values.js";
import { affected, chosenInstances, renderAffected, vector } from "./schemas.js";

export const instancePivot = defineOperation({
  name: "instance_pivot",
  group: "building",
  summary: "Put a part's or model's pivot at its center, base or top, or move it by its pivot.",
  details: `\`at\` moves only the pivot, to that point of the world-aligned box around the parts. Then \`to\` moves the \
instance so that its pivot is there: a position keeps the rotation, and any other CFrame form replaces it. \`offset\` \
moves it by that much, and \`rotation\` turns it about its pivot. With none of them, the pivots are read.`,
  effect: "write",
  onlyReads: ({ at, to, offset, rotation }): boolean =>
    [at, to, offset, rotation].every((given) => given === undefined),
  input: z.object({
    ...chosenInstances,
    at: z.enum(["center", "centre", "base", "bottom", "top"]).optional(),
    to: luauValue.optional().describe("A position or a CFrame"),
    offset: vector.optional().describe("Studs, in world space"),
    rotation: vector.optional().describe("Degrees, about the world's axes"),
  }),
  output: affected,
  positional: ["target", "at"],
  examples: [{ title: "Stand a model on a spot", args: { target: "Workspace.Tree", at: "base", to: [10, 0, 20] } }],
  render: (result, input): string => renderAffected(result, ["pivot of", "set the pivot of"], input.dry_run),
});
