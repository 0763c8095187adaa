import * as z from "zod";
import { address } from "../arguments.js";
import { vector } from "../instances/schemas.js";
import { defineOperation } from "../operation.js";
import { MAX_KEYFRAMES, marker, priority, renderChangedSequence, seconds, sequenceSummary } from "./sequences.js";

const easing = {
  easing: z.string().optional().describe("Linear, Constant, CubicV2, Elastic, Bounce"),
  direction: z.string().optional().describe("In, Out, InOut"),
};

const pose = z.strictObject({
  position: vector.optional(),
  orientation: vector.optional().describe("Degrees"),
  weight: z.number().min(0).max(1).optional(),
  ...easing,
});

const keyframe = z.strictObject({
  time: seconds,
  poses: z.record(z.string(), pose).optional().describe("By part or bone name; offsets from rest"),
  name: z.string().optional(),
  markers: z.array(marker).optional(),
  ...easing,
});

export const animationCreate = defineOperation({
  name: "animation_create",
  group: "media",
  summary: "Make a KeyframeSequence for a rig from keyframes of poses.",
  details: `Name only the parts that move: the poses are nested to match the rig's Motor6Ds, AnimationConstraints and \
Bones, with weight 0 for those between. A part that the rig lacks is an error. A keyframe's \`easing\` is the default for \
its poses, and shapes the way to the next keyframe.`,
  effect: "write",
  input: z.object({
    rig: address,
    keyframes: z.array(keyframe).min(1).max(MAX_KEYFRAMES),
    name: z.string().min(1).optional(),
    parent: address.optional().describe("Default ServerStorage"),
    loop: z.boolean().optional(),
    priority: priority.optional(),
  }),
  output: sequenceSummary,
  positional: ["rig", "name"],
  examples: [
    {
      title: "Raise an arm",
      args: {
        rig: "Workspace.Rig",
        name: "Wave",
        keyframes: [
          { time: 0, poses: { RightUpperArm: {} } },
          { time: 0.5, poses: { RightUpperArm: { orientation: [0, 0, 150] } } },
        ],
      },
    },
  ],
  render: (sequence): string => renderChangedSequence("created", sequence),
});
