import * as z from "zod";
import { address } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { MAX_KEYFRAMES, marker, priority, renderChangedSequence, seconds, sequenceSummary } from "./sequences.js";

export const animationEdit = defineOperation({
  name: "animation_edit",
  group: "media",
  summary: "Retime, reverse, trim or mark a KeyframeSequence, or a copy of it.",
  details: `All or nothing, in this order: \`delete\`, \`reverse\`, \`scale\`, \`shift\`, \`markers\`. So \`delete\` takes the old \
times and \`markers\` the new. A marker where there is no keyframe gets an empty one.`,
  effect: "write",
  input: z.object({
    target: address,
    delete: z.array(seconds).max(MAX_KEYFRAMES).optional().describe("Keyframe times"),
    reverse: z.boolean().optional(),
    scale: z.number().positive().max(1000).optional().describe("2 is twice as long"),
    shift: z.number().min(-86_400).max(86_400).optional().describe("Seconds"),
    markers: z
      .array(marker.extend({ time: seconds }))
      .max(MAX_KEYFRAMES)
      .optional()
      .describe("To add"),
    loop: z.boolean().optional(),
    priority: priority.optional(),
    copy: z.string().min(1).optional().describe("Edit a copy with this name"),
  }),
  output: sequenceSummary,
  positional: ["target"],
  examples: [{ title: "A quicker copy", args: { target: "ServerStorage.Wave", scale: 0.5, copy: "QuickWave" } }],
  render: (sequence, { copy }): string => renderChangedSequence(copy ? "created" : "edited", sequence),
});
