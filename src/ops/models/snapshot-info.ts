import * as z from "zod";

export const snapshotInfo = z.object({
  name: z.string(),
  /** The name of the place that it was taken from. */
  place: z.string(),
  /** The path of what it holds, or `game`. */
  target: z.string(),
  /** ISO 8601. */
  time: z.string(),
  instances: z.number(),
  /** Its place file. */
  path: z.string(),
  /** Taken before a restore. */
  automatic: z.boolean().optional(),
});
export type SnapshotInfo = z.output<typeof snapshotInfo>;
