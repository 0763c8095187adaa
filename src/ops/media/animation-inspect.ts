import * as z from "zod";
import { counted, formatTable } from "../../text/lists.js";
import { formatName } from "../../text/values.js";
import { address } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { nameList, seconds, sequenceDetails, sequenceLine, sequenceSummary } from "./sequences.js";

const numbers = z.array(z.number());

const output = z.object({
  sequences: z.array(sequenceSummary),
  poses: z
    .array(
      z.object({ time: z.number(), part: z.string(), position: numbers, orientation: numbers, easing: z.string() }),
    )
    .optional(),
  rigJoints: z.array(z.string()).optional().describe("When the target is a rig"),
});

function render({ sequences, poses, rigJoints }: z.output<typeof output>): string {
  const listed =
    sequences.length === 1
      ? [sequenceLine(sequences[0]), ...sequenceDetails(sequences[0])]
      : [
          ...sequences.map((sequence) => [sequenceLine(sequence), sequence.note].filter(Boolean).join(". ")),
          counted(sequences.length, "sequence"),
        ];
  const rows = poses?.map(({ time, part, position, orientation, easing }) => [
    time,
    formatName(part),
    position.join(","),
    orientation.join(","),
    easing,
  ]);
  return [
    ...listed,
    ...(rows ? [formatTable(["time", "part", "position", "orientation", "easing"], rows)] : []),
    ...(rigJoints ? [`the rig can pose: ${nameList(rigJoints)}`] : []),
  ].join("\n");
}

export const animationInspect = defineOperation({
  name: "animation_inspect",
  group: "media",
  summary: "Length, joints, markers and poses of a KeyframeSequence, or all sequences under target.",
  details: "A `target` that is a rig also lists the parts that can be posed. Poses of weight 0 are left out.",
  effect: "read",
  input: z.object({
    target: address.optional(),
    poses: z.boolean().optional().describe("List all poses"),
    time: seconds.optional().describe("List the nearest keyframe's poses"),
    rig: address.optional().describe("Name the poses that this rig would ignore"),
  }),
  output,
  positional: ["target"],
  examples: [{ title: "Every sequence in the place", args: {} }],
  render,
});
