import type { Instance } from "../../instances/instance.js";
import { isPart } from "../../space/pivots.js";
import { rootPartOf } from "./humanoids.js";
import { createWith } from "./rigs.js";

const SUFFIX = "RigAttachment";

function rigAttachmentsOf(part: Instance): Instance[] {
  return part.children().filter((child) => child.isA("Attachment") && child.name.endsWith(SUFFIX));
}

/** From the root outwards, joins each two parts that have a rig attachment of the same name. */
export function buildRigFromAttachments(humanoid: Instance): void {
  const root = rootPartOf(humanoid);
  const parts = humanoid.parent?.children().filter(isPart) ?? [];
  const reached = new Set(root ? [root] : []);
  for (const inner of reached) {
    for (const own of rigAttachmentsOf(inner)) {
      const candidates = parts.filter((part) => !reached.has(part)).flatMap(rigAttachmentsOf);
      const match = candidates.find(({ name }) => name === own.name);
      const outer = match?.parent;
      if (match === undefined || outer === undefined) continue;
      const name = own.name.slice(0, -SUFFIX.length);
      const old = outer.findChild(name);
      if (old?.isA("Motor6D")) old.destroy();
      createWith("Motor6D", outer, name, {
        Part0: inner,
        Part1: outer,
        C0: own.get("CFrame"),
        C1: match.get("CFrame"),
      });
      reached.add(outer);
    }
  }
}

export function replaceBodyPart(humanoid: Instance, name: string, part: Instance): boolean {
  const character = humanoid.parent;
  const old = character?.findChild(name === "RootPart" ? "HumanoidRootPart" : name);
  if (old === undefined) return false;
  part.set("Name", old.name);
  if (part !== old) old.setParent(undefined);
  part.setParent(character);
  buildRigFromAttachments(humanoid);
  return true;
}
