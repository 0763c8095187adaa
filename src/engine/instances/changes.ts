import type { Attribute, StoredValue } from "../../core/values.js";
import type { Instance } from "./instance.js";

/** A stored property goes by its name in files; a held one is a property that no file stores. */
export type ChangeKind = "stored" | "held" | "attribute" | "tag" | "parent";

/**
 * One edit, just made. By kind, the values are a `StoredValue` in the column's own type, whatever the property holds,
 * an `Attribute` or undefined, whether the tag is there, and an `Instance` or undefined.
 */
export interface Change {
  readonly instance: Instance;
  readonly kind: ChangeKind;
  readonly name: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** Sees every edit of a world before scripts do. To edit or run Luau it must use `World.afterChange`. */
export type ChangeObserver = (change: Change) => void;

export function currentValue({ instance, kind, name }: Change): unknown {
  const { store } = instance.world;
  switch (kind) {
    case "stored":
      return store.get(instance.id, name);
    case "held":
      return instance.get(name);
    case "attribute":
      return store.getAttribute(instance.id, name);
    case "tag":
      return instance.hasTag(name);
    case "parent":
      return instance.parent;
  }
}

/** Puts back what was there before, with the events of any other edit. */
export function revert({ instance, kind, name, before }: Change): void {
  if (kind === "stored" && before !== undefined) instance.write(name, before as StoredValue);
  if (kind === "held") instance.hold(name, before);
  if (kind === "attribute") instance.setAttribute(name, before as Attribute | undefined);
  if (kind === "tag") instance.setTag(name, before as boolean);
  if (kind === "parent") instance.setParent(before as Instance | undefined);
}

/** Keeps only the first change of each thing, which is enough to know what was there before them all. */
export class FirstChanges {
  readonly list: Change[] = [];
  readonly #seen: Partial<Record<ChangeKind, Map<string, Set<Instance>>>> = {};

  add(change: Change): void {
    const byName = this.#seen[change.kind] ?? new Map<string, Set<Instance>>();
    this.#seen[change.kind] = byName;
    let instances = byName.get(change.name);
    if (instances === undefined) {
      instances = new Set();
      byName.set(change.name, instances);
    }
    if (instances.has(change.instance)) return;
    instances.add(change.instance);
    this.list.push(change);
  }
}
