import * as z from "zod";
import { definePluginCall } from "../operation.js";

/** Asks a window whether it is the one that a launch opened. From the first yes on, it watches for a person's edits. */
export const launchState = definePluginCall({
  handler: "launch_state",
  writes: false,
  input: z.object({ stamp: z.string() }),
  output: z.object({ isStamped: z.boolean(), editedByPerson: z.boolean(), editedByCalls: z.boolean() }),
});
