import { addressOf } from "../addresses/write";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { affectedOf, descendantCount } from "./rows";
import type { Affected } from "./types";

const FIXED_CLASSES = new Set(["Terrain", "StarterPlayerScripts", "StarterCharacterScripts"]);

function isService(instance: Instance): boolean {
  const [ok, service] = pcall(() => game.FindService(instance.ClassName as "Workspace"));
  return ok && service === instance;
}

/** Refuses what Roblox keeps in one place. `verb` is a past participle, such as "moved". */
export function assertLoose(instance: Instance, verb: string): void {
  if (instance === game || FIXED_CLASSES.has(instance.ClassName) || (instance.Parent === game && isService(instance))) {
    fail("bad_input", `${addressOf(instance)} is a fixed part of every place and cannot be ${verb}`);
  }
}

export function assertCanMove(instance: Instance, parent: Instance): void {
  if (instance.Parent === parent) return;
  assertLoose(instance, "moved");
  if (parent === instance || parent.IsDescendantOf(instance)) {
    const destination = parent === instance ? "itself" : `${addressOf(parent)}, which is inside it`;
    fail("bad_input", `${addressOf(instance)} cannot be moved into ${destination}`);
  }
}

/** Those of `instances` that are not inside another of them. */
export function outermost<T extends Instance>(instances: T[], call: Call): T[] {
  const isCovered = new Map<Instance, boolean>();
  for (const instance of instances) isCovered.set(instance, true);
  return instances.filter((instance) => {
    call.pace();
    const passed: Instance[] = [];
    let ancestor = instance.Parent;
    while (ancestor !== undefined && !isCovered.has(ancestor)) {
      passed.push(ancestor);
      ancestor = ancestor.Parent;
    }
    const covered = ancestor !== undefined && isCovered.get(ancestor) === true;
    for (const between of passed) isCovered.set(between, covered);
    return !covered;
  });
}

export function deleteAll(instances: Instance[], isDryRun: boolean | undefined, call: Call, limit?: number): Affected {
  const doomed = outermost(instances, call);
  for (const instance of doomed) {
    call.pace();
    assertLoose(instance, "deleted");
  }
  const result = affectedOf(doomed, call, (instance) => ({ hidden: descendantCount(instance, call) }), limit);
  if (isDryRun) return result;
  for (const instance of doomed) {
    call.pace();
    call.journal.remove(instance);
  }
  return result;
}
