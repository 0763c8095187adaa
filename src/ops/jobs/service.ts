import * as z from "zod";

export const jobStatus = z.object({
  id: z.string(),
  operation: z.string(),
  state: z.enum(["running", "done", "failed"]),
  seconds: z.number(),
  progress: z.string().optional(),
  /** What the call would have answered, once it has ended. */
  text: z.string().optional(),
});
export type JobStatus = z.output<typeof jobStatus>;

/** Calls that outlasted a client's time limit, and text that did not fit a reply. */
export interface Jobs {
  list(): JobStatus[];
  /** Resolves when the job ends, or with its running state shortly before this call must be answered. */
  wait(id: string): Promise<JobStatus>;
  cancel(id: string): Promise<JobStatus>;
  /** The text that follows a cut. */
  rest(cursor: string): string;
}
