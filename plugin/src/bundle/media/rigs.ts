import { query } from "../addresses/children";
import { resolve } from "../addresses/resolve";
import { addressOf } from "../addresses/write";
import { fail } from "../runtime/failure";

export interface Joint {
  instance: Motor6D | AnimationConstraint | Bone;
  parent: Instance;
  /** The part or bone that it moves, after which its poses are named. */
  child: Instance;
}

function endsOf(joint: Joint["instance"]): LuaTuple<[Instance | undefined, Instance | undefined]> {
  if (joint.IsA("Motor6D")) return $tuple(joint.Part0, joint.Part1);
  if (joint.IsA("Bone")) return $tuple(joint.Parent, joint);
  return $tuple(joint.Attachment0?.Parent, joint.Attachment1?.Parent);
}

export function jointsOf(model: Instance): Joint[] {
  return (query(model, "Motor6D, AnimationConstraint, Bone") as Joint["instance"][]).mapFiltered((instance) => {
    const [parent, child] = endsOf(instance);
    return parent && child && { instance, parent, child };
  });
}

export function resolveRig(address: string): LuaTuple<[Instance, Joint[]]> {
  const given = resolve(address);
  const model = given.IsA("Humanoid") || given.IsA("AnimationController") ? (given.Parent as Instance) : given;
  if (!model.IsA("Model") || model.IsA("Workspace")) {
    fail("bad_input", `A rig is a Model, and ${addressOf(model)} is a ${model.ClassName}.`);
  }
  const joints = jointsOf(model);
  if (joints.isEmpty()) {
    fail(
      "bad_input",
      `${addressOf(model)} has no Motor6D, AnimationConstraint or Bone, so nothing in it can be posed.`,
    );
  }
  return $tuple(model, joints);
}
