import * as z from "zod";
import { address } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { affected, chosenInstances, cursor, fieldNames, page, renderAffected, renderPage } from "./schemas.js";

export const selectionGet = defineOperation({
  name: "selection_get",
  group: "building",
  summary: "What is selected in Studio.",
  effect: "read",
  input: z.object({ columns: fieldNames.optional(), limit: z.number().int().min(0).optional(), cursor }),
  output: page,
  examples: [{ title: "The selection, with positions", args: { columns: ["Position"] } }],
  render: (result, { columns }): string => (result.count === 0 ? "nothing is selected" : renderPage(result, columns)),
});

export const selectionSet = defineOperation({
  name: "selection_set",
  group: "building",
  summary: "Select instances in Studio, and optionally point the camera at them.",
  details: "An empty `target` clears the selection. The reply lists the whole selection. It is no undo step.",
  effect: "write",
  input: z.object({
    ...chosenInstances,
    target: z
      .union([address, z.array(address)])
      .optional()
      .describe("The instances; with `filter`, where to search"),
    action: z.enum(["set", "add", "remove"]).optional(),
    focus: z.boolean().optional().describe("Move the camera to show the selection"),
  }),
  output: affected,
  positional: ["target"],
  examples: [{ title: "Show a part to the user", args: { target: "Workspace.Baseplate", focus: true } }],
  render: (result, input): string => renderAffected(result, ["selected", "select"], input.dry_run),
});
