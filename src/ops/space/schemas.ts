import * as z from "zod";
import { targets } from "../values.js";

/** Roblox holds positions as 32-bit floats, which are useless beyond this. */
const MAX_STUDS = 1e7;

export const point = z.array(z.number().min(-MAX_STUDS).max(MAX_STUDS)).length(3);
export const measured = z.array(z.number());

/** Which parts a query sees. */
export const queryFilter = {
  include: targets.optional().describe("Only these and their descendants"),
  exclude: targets.optional(),
  collision_group: z.string().min(1).optional(),
  collidable: z.boolean().optional().describe("Only parts with CanCollide"),
};
