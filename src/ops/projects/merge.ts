import { type Font, type InstanceId, valuesEqual } from "../../core/values.js";
import { hashValue } from "../../dom/diff/hash.js";
import type { Store } from "../../dom/store.js";
import { storedProperty } from "../../reflection/index.js";
import { TRANSIENT_PROPERTIES } from "../models/capture.js";
import { writableName } from "../models/patch-values.js";
import type { Description, Given } from "./description.js";
import type { SyncEntry } from "./sync-record.js";

/** Closed, but a patch carries them in ways of their own. */
const TERRAIN_DATA = ["SmoothGrid", "MaterialColors"];
const STATES_KEPT = 10;

interface Side {
  store: Store;
  id: InstanceId;
}

/** Lays what a project says of an instance over its counterpart in the place. What it does not mention stays. */
export class InstanceMerge {
  private readonly className: string;
  private readonly open: Given[] = [];
  private readonly closed: Given[] = [];

  constructor(
    private readonly disk: Side,
    private readonly place: Side,
    private readonly description: Description,
    /** What the project said last time. */
    private readonly entry: SyncEntry,
    /** A service or the like, of which a plugin reaches only some properties. */
    private readonly isFixed: boolean,
  ) {
    this.className = disk.store.className(disk.id);
    for (const given of description.values) (this.isOpen(given.name) ? this.open : this.closed).push(given);
  }

  /** `edited`: only the place has changed since the last sync. `due`: the project has, or the place fell behind. */
  state(): "same" | "edited" | "due" {
    if (this.entry.described !== this.description.noted.described) return "due";
    const inPlace = this.hashOf(this.place);
    if (inPlace === this.hashOf(this.disk)) return "same";
    return this.entry.replaced?.includes(inPlace) ? "due" : "edited";
  }

  /** Returns the settings that are new in the project and out of a plugin's reach. */
  apply(): string[] {
    const { entry, closed } = this;
    const before = this.hashOf(this.place);
    if (before !== this.hashOf(this.disk))
      entry.replaced = [...new Set([before, ...(entry.replaced ?? [])])].slice(0, STATES_KEPT);
    // Studio recomputes some closed properties, and changing one means replacing the instance, so each is sent once.
    const closedHash = closed.length === 0 ? undefined : hashValue(closed.map(({ name, value }) => [name, value]));
    const newlyClosed = closedHash === entry.closed ? [] : closed.filter((given) => this.differs(given));
    this.takeBack();
    for (const { name, type, value } of [
      ...this.open.filter((given) => this.differs(given)),
      ...(this.isFixed ? [] : newlyClosed),
    ]) {
      this.place.store.set(this.place.id, name, value, type);
    }
    for (const name of this.attributeNames())
      this.place.store.setAttribute(this.place.id, name, this.disk.store.getAttribute(this.disk.id, name));
    for (const tag of this.description.noted.tags ?? []) this.place.store.addTag(this.place.id, tag);
    Object.assign(entry, this.description.noted, { closed: closedHash });

    const outOfReach = this.isFixed ? newlyClosed.filter(({ name }) => !TRANSIENT_PROPERTIES.has(name)) : [];
    return outOfReach.flatMap(({ name }) => storedProperty(this.className, name)?.property ?? []);
  }

  /** What the project gave last time, and gives no more. */
  private takeBack(): void {
    const { store, id } = this.place;
    const { values, noted } = this.description;
    for (const name of this.entry.properties ?? []) {
      const usual = storedProperty(this.className, name);
      const isGiven = values.some((given) => given.name === name);
      if (!isGiven && this.isOpen(name) && usual?.default !== undefined) store.set(id, name, usual.default, usual.type);
    }
    for (const name of this.entry.attributes ?? [])
      if (!noted.attributes?.includes(name)) store.setAttribute(id, name, undefined);
    for (const tag of this.entry.tags ?? []) if (!noted.tags?.includes(tag)) store.removeTag(id, tag);
  }

  private isOpen(name: string): boolean {
    if (writableName(this.className, name) === undefined && !TERRAIN_DATA.includes(name)) return false;
    const names = [name, ...(storedProperty(this.className, name)?.twins ?? [])];
    return !this.isFixed || names.some((each) => this.place.store.own(this.place.id, each) !== undefined);
  }

  private attributeNames(): string[] {
    // Only Roblox may set such attributes.
    return (this.description.noted.attributes ?? []).filter((name) => !this.isFixed || !name.startsWith("RBX"));
  }

  private valueOn({ store, id }: Side, { name, type }: Given): unknown {
    const value = store.get(id, name, type) ?? null;
    // Studio fills in a font's cached file as it likes.
    return type === "Font" ? { ...(value as Font), cachedFaceId: "" } : value;
  }

  private differs(given: Given): boolean {
    return !valuesEqual(this.valueOn(this.disk, given), this.valueOn(this.place, given));
  }

  /** Of what one side holds for all that the project gives and a plugin can set. */
  private hashOf(side: Side): number {
    const tags = side.store.tags(side.id);
    return hashValue([
      this.open.map((given) => this.valueOn(side, given)),
      this.attributeNames().map((name) => side.store.getAttribute(side.id, name) ?? null),
      (this.description.noted.tags ?? []).map((tag) => tags.includes(tag)),
    ]);
  }
}
