import * as z from "zod";
import { definePluginCall } from "../operation.js";
import { luauValue } from "../values.js";

export const watched = z.strictObject({
  target: z.string().min(1),
  properties: z.array(z.string().min(1)).optional(),
  attributes: z.array(z.string().min(1)).optional(),
});

export const traceEvent = z.object({
  /** The server's time, in seconds. */
  time: z.number(),
  kind: z.enum(["fire", "invoke", "return", "error", "property", "attribute"]),
  /** The remote, or the instance that changed. */
  target: z.string(),
  /** Of a property or attribute. */
  name: z.string().optional(),
  player: z.string().optional(),
  toServer: z.boolean().optional(),
  /** The arguments, or the new value. Left out when they are too large to keep. */
  values: z.array(luauValue).optional(),
  /** An estimate of what the arguments take on the wire. */
  bytes: z.number().optional(),
});

export const remoteTotal = z.object({ target: z.string(), count: z.number(), bytes: z.number() });

export const traceStart = definePluginCall({
  handler: "trace_start",
  writes: false,
  input: z.object({ remotes: z.boolean(), filter: z.string(), watch: z.array(watched) }),
  output: z.object({}),
});

export const traceRead = definePluginCall({
  handler: "trace_read",
  writes: false,
  input: z.object({ stop: z.boolean() }),
  output: z.object({
    /** Missing where no trace is running. */
    recording: z
      .object({
        startedAt: z.number(),
        /** Whether the host shows the server all traffic, that of RemoteFunctions too. */
        seesEverything: z.boolean(),
        events: z.array(traceEvent),
        totals: z.array(remoteTotal),
        dropped: z.number(),
      })
      .optional(),
  }),
});

export const profileRead = definePluginCall({
  handler: "profile_read",
  writes: false,
  input: z.object({ seconds: z.number().optional() }),
  output: z.object({
    /** What ScriptProfilerService gave. */
    json: z.string().optional(),
    figures: z.array(z.object({ group: z.enum(["memory", "frame", "scene"]), name: z.string(), value: z.number() })),
    unavailable: z.array(z.string()),
  }),
});

/** Headless: sets the stored data aside for empty stores, or brings it back. In Studio it does nothing. */
export const dataIsolate = definePluginCall({
  handler: "data_isolate",
  writes: false,
  input: z.object({ isIsolated: z.boolean() }),
  output: z.object({}),
});

export const logPoint = z.object({
  id: z.string(),
  script: z.string(),
  line: z.number(),
  condition: z.string().optional(),
});

export const logPointsEdit = definePluginCall({
  handler: "log_points_edit",
  writes: false,
  input: z.object({
    add: logPoint.extend({ message: z.string() }).optional(),
    /** With no script, all of them. */
    remove: z.object({ script: z.string().optional(), line: z.number().optional() }).optional(),
  }),
  output: z.object({ points: z.array(logPoint) }),
});
