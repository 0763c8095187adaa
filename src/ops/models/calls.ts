import * as z from "zod";
import { definePluginCall } from "../operation.js";
import { instanceSummary } from "../values.js";

const located = z.object({ ref: z.string(), path: z.string() });
const sample = z.object({ count: z.number(), first: z.array(z.string()) });

export const placeCapture = definePluginCall({
  handler: "place_capture",
  writes: false,
  /** `services` are made first, since Studio makes some only when they are asked for. */
  input: z.object({ targets: z.array(z.string()), services: z.array(z.string()) }),
  output: z.object({
    /** A model file in base64: the subtrees, and a manifest with one child for each entry, named by its index. */
    data: z.string(),
    /** Parents first. One with a class cannot be serialized and is described by a carrier; the others are pointers. */
    entries: z.array(z.object({ parent: z.number(), class: z.string().optional() })),
    /** In base64, the text of open tabs that is not yet in `Source`. */
    drafts: z.array(z.string()),
    /** The first target, and its parent. */
    top: located,
    parent: located,
    unarchivable: sample,
    refused: sample,
    elsewhere: sample,
  }),
});

export const modelInsert = definePluginCall({
  handler: "model_insert",
  writes: true,
  input: z.object({ data: z.string(), parent: z.string() }),
  output: z.array(instanceSummary.extend({ ref: z.string() })),
});

/** Answers with the properties of services that Studio would not set. Instances are indexes of `locations`, from 1. */
export const placePatch = definePluginCall({
  handler: "place_patch",
  writes: true,
  input: z.object({
    /** A model file in base64. Its one root, instance 0, holds new instances and donors of values. */
    data: z.string(),
    locations: z.array(
      z.union([
        z.object({ address: z.string() }),
        z.object({ parent: z.number(), class: z.string(), name: z.string(), index: z.number(), of: z.number() }),
      ]),
    ),
    placements: z.array(z.object({ instance: z.number(), parent: z.number() })),
    removals: z.array(z.number()),
    changes: z.array(
      z.object({
        instance: z.number(),
        donor: z.number(),
        isFixed: z.boolean(),
        properties: z.array(z.string()),
        attributes: z.array(z.string()),
        tags: z.boolean(),
      }),
    ),
    links: z.array(z.object({ instance: z.number(), property: z.string(), target: z.number().optional() })),
  }),
  output: z.array(z.string()),
});
