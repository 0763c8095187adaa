import { NO_INSTANCE } from "../../core/values.js";
import { isService } from "../../reflection/index.js";
import type { Instance } from "./instance.js";

const FIXED_CLASSES: ReadonlySet<string> = new Set([
  "DataModel",
  "Terrain",
  "StarterPlayerScripts",
  "StarterCharacterScripts",
]);

/** Instances whose parent is being set: handlers that run meanwhile may not set it too. */
const moving: Instance[] = [];

/** Whether the instance belongs where it is, so that scripts can neither move, destroy nor copy it. */
export function isFixed(instance: Instance): boolean {
  return isService(instance.className) || FIXED_CLASSES.has(instance.className);
}

export function lockedError(instance: Instance, parent: Instance | undefined): Error {
  const parents = `current parent: ${instance.parent?.name ?? "NULL"}, new parent ${parent?.name ?? "NULL"}`;
  return new Error(`The Parent property of ${instance.name} is locked, ${parents}`);
}

export function setParent(instance: Instance, parent: Instance | undefined): void {
  const before = instance.parent;
  if (before === parent) return;
  if (instance.isDestroyed) throw lockedError(instance, parent);
  refuseCycle(instance, parent);
  if (moving.includes(instance)) {
    const message = `Something unexpectedly tried to set the parent of ${instance.name} to ${parent?.name ?? "NULL"} while trying to set the parent of ${instance.name}. Current parent is ${before?.name ?? "NULL"}.`;
    instance.world.log("warn", message);
    return;
  }
  moving.push(instance);
  try {
    // A handler may move the new parent.
    if (fireOnAncestors("DescendantRemoving", instance, before, parent)) refuseCycle(instance, parent);
    move(instance, before, parent);
  } finally {
    moving.pop();
  }
  instance.notify("Parent");
}

function refuseCycle(instance: Instance, parent: Instance | undefined): void {
  if (parent === instance) throw new Error(`Attempt to set ${instance.fullName} as its own parent`);
  if (parent?.isDescendantOf(instance)) {
    throw new Error(
      `Attempt to set parent of ${instance.fullName} to ${parent.fullName} would result in circular reference`,
    );
  }
}

function move(instance: Instance, before: Instance | undefined, parent: Instance | undefined): void {
  const { world } = instance;
  world.store.setParent(instance.id, parent?.id ?? NO_INSTANCE);
  world.observe({ instance, kind: "parent", name: "Parent", before, after: parent });
  before?.fire("ChildRemoved", instance);
  parent?.fire("ChildAdded", instance);
  fireOnAncestors("DescendantAdded", instance, parent, before);
  if (!world.hasAncestryListeners) return;
  instance.fire("AncestryChanged", instance, parent);
  for (const id of world.store.descendants(instance.id)) world.handle(id)?.fire("AncestryChanged", instance, parent);
}

/** Fires for the whole subtree, on `from` and its ancestors, up to those that `other` has too. Says whether it fired. */
function fireOnAncestors(
  event: string,
  top: Instance,
  from: Instance | undefined,
  other: Instance | undefined,
): boolean {
  let subtree: Instance[] | undefined;
  for (let ancestor = from; ancestor !== undefined; ancestor = ancestor.parent) {
    const signal = ancestor.signals?.get(event);
    if (!signal?.hasListeners) continue;
    if (ancestor === other || other?.isDescendantOf(ancestor)) break;
    subtree ??= [top, ...top.descendants()];
    for (const instance of subtree) signal.fire(instance);
  }
  return subtree !== undefined;
}

export function destroy(top: Instance): void {
  const stack = [top];
  for (let instance = stack.pop(); instance !== undefined; instance = stack.pop()) {
    // Taken away first, so that a handler that destroys its own instance does not run again.
    const destroying = instance.signals?.get("Destroying");
    instance.signals?.delete("Destroying");
    destroying?.fire();
    destroying?.detachAll();
    if (instance.isDestroyed) continue;
    setParent(instance, undefined);
    if (instance.parent !== undefined) continue;
    instance.isDestroyed = true;
    for (const signal of instance.signals?.values() ?? []) signal.detachAll();
    for (const observer of instance.world.destroyObservers) observer(instance);
    for (const child of instance.children().reverse()) stack.push(child);
  }
}
