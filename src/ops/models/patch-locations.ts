import type * as z from "zod";
import type { InstanceId } from "../../core/values.js";
import type { Store } from "../../dom/store.js";
import type { placePatch } from "./calls.js";

export type Patch = z.output<typeof placePatch.input>;

/**
 * Tells the plugin where the instances of a store are: by class, name and position among like siblings, down from one
 * that it knows. That costs as much as the change, where naming every captured instance would cost as much as the place.
 */
export class Locator {
  private readonly indexes = new Map<InstanceId, number>();
  private readonly siblings = new Map<InstanceId, { index: number; group: InstanceId[] }>();

  constructor(
    private readonly store: Store,
    private readonly locations: Patch["locations"],
  ) {}

  anchor(id: InstanceId, at: string | number): void {
    this.indexes.set(id, typeof at === "number" ? at : this.locations.push({ address: at }));
  }

  indexOf(id: InstanceId): number {
    const unknown: InstanceId[] = [];
    for (let at = id; !this.indexes.has(at); at = this.store.parent(at)) unknown.push(at);
    for (const at of unknown.reverse()) {
      const { index, group } = this.siblings.get(at) ?? this.groupSiblings(at);
      const parent = this.indexes.get(this.store.parent(at)) as number;
      const location = { parent, class: this.store.className(at), name: this.store.name(at), index, of: group.length };
      this.indexes.set(at, this.locations.push(location));
    }
    return this.indexes.get(id) as number;
  }

  private groupSiblings(id: InstanceId): { index: number; group: InstanceId[] } {
    const groups = new Map<string, InstanceId[]>();
    for (const sibling of this.store.children(this.store.parent(id))) {
      const key = `${this.store.className(sibling)} ${this.store.name(sibling)}`;
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      this.siblings.set(sibling, { index: group.push(sibling) - 1, group });
    }
    return this.siblings.get(id) as { index: number; group: InstanceId[] };
  }
}
