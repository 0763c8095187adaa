import * as z from "zod";
import { address } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { affected, chosenInstances, renderAffected } from "./schemas.js";

export const instanceMove = defineOperation({
  name: "instance_move",
  group: "building",
  summary: "Give instances another parent. To move them in space, use instance_pivot.",
  details: "Moving an instance into itself or its own descendant is refused. Refs stay valid.",
  effect: "write",
  input: z.object({ ...chosenInstances, parent: address }),
  output: affected,
  positional: ["target", "parent"],
  examples: [{ title: "Put a part away", args: { target: "Workspace.Baseplate", parent: "ServerStorage" } }],
  render: (result, input): string => renderAffected(result, ["moved", "move"], input.dry_run),
});
