import * as z from "zod";
import { MAX_TIMEOUT_SECONDS } from "../core/hub-protocol.js";

// One word means one thing in every operation, so each common argument has one schema.

export const address = z.string().min(1);
export const dryRun = z.boolean().optional();

/** A file or folder. Clients make it absolute, and the hub refuses it otherwise. */
export const filePath = z.string().min(1).meta({ filePath: true });

/** Arguments that the hub takes from every call before the operation sees it. */
export const callOptions = z.object({
  studio: z.string().min(1).optional(),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
  undo: z.boolean().optional(),
  budget: z.number().int().min(500).optional(),
});
