import { extname } from "node:path";
import {
  type Font,
  type InstanceId,
  NO_INSTANCE,
  type StoredType,
  type StoredValue,
  valuesEqual,
} from "../../core/values.js";
import { ATTRIBUTES } from "../../dom/attributes.js";
import { hashValue } from "../../dom/diff/hash.js";
import { IDENTITY_PROPERTIES } from "../../dom/identity.js";
import type { Store } from "../../dom/store.js";
import { TAGS } from "../../dom/tags.js";
import type { Project } from "../../formats/rojo/index.js";
import { storedProperty } from "../../reflection/index.js";
import { TRANSIENT_PROPERTIES } from "../models/capture.js";
import { writableName } from "../models/patch-values.js";
import type { SyncEntry } from "./sync-record.js";

/** Merged in other ways, or made up by the build. */
const NOT_COPIED = new Set(["Name", "Source", "NeedsPivotMigration", ATTRIBUTES, TAGS, ...IDENTITY_PROPERTIES.keys()]);

/** Closed, but a patch carries them in ways of their own. */
const TERRAIN_DATA = ["SmoothGrid", "MaterialColors"];

/** Studio fills in a font's cached file as it likes. */
function isSameFace(a: Font, b: Font | undefined): boolean {
  return valuesEqual(a, { ...b, cachedFaceId: a.cachedFaceId });
}

interface Given {
  name: string;
  type: StoredType;
  value: StoredValue;
}

function givenBy(store: Store, id: InstanceId): Given[] {
  return store
    .ownNames(id)
    .filter((name) => !NOT_COPIED.has(name))
    .map((name) => ({
      name,
      type: store.storedType(store.className(id), name) as StoredType,
      value: store.own(id, name) as StoredValue,
    }));
}

const isReference = ({ type, value }: Given): boolean =>
  type === "Ref" || (type === "Content" && typeof value === "number");
const unlessEmpty = (names: string[]): string[] | undefined => (names.length > 0 ? names : undefined);

/** An instance of the project, and its counterpart in the place. */
export interface Pair {
  project: Project;
  id: InstanceId;
  place: Store;
  target: InstanceId;
  /** A service or the like, of which a plugin reaches only some properties. */
  isFixed: boolean;
  /** What the project said of it last time. Merging brings it up to date. */
  entry: SyncEntry;
}

/**
 * Lays the properties that a project gives over the counterpart's, and takes back those that it gave last time and
 * gives no more. Returns the settings that are new in the project and out of a plugin's reach.
 */
export function mergeProperties({ project: { store, origins }, id, place, target, isFixed, entry }: Pair): string[] {
  const className = store.className(id);
  const wasRead = (name: string): boolean =>
    [name, ...(storedProperty(className, name)?.twins ?? [])].some((each) => place.own(target, each) !== undefined);
  const isOpen = (name: string): boolean =>
    (writableName(className, name) !== undefined || TERRAIN_DATA.includes(name)) && (!isFixed || wasRead(name));
  const given = givenBy(store, id).filter((each) => !isReference(each));
  const names = given.map(({ name }) => name);
  for (const name of entry.properties ?? []) {
    const usual = storedProperty(className, name);
    if (!names.includes(name) && isOpen(name) && usual?.default !== undefined)
      place.set(target, name, usual.default, usual.type);
  }

  // Studio recomputes some closed properties, and changing one means replacing the instance, so each is sent once.
  const closed = given.filter(({ name }) => !isOpen(name));
  const closedHash = closed.length === 0 ? undefined : hashValue(closed.map(({ name, value }) => [name, value]));
  const newlyClosed = closedHash === entry.closed ? [] : closed;
  const sent = [...given.filter(({ name }) => isOpen(name)), ...(isFixed ? [] : newlyClosed)];
  for (const { name, type, value } of sent) {
    if (type !== "Font" || !isSameFace(value as Font, place.get(target, name) as Font | undefined))
      place.set(target, name, value, type);
  }

  // A model file lists every property, so none can go missing from it.
  const isFromModel = extname(origins.get(id)?.files[0] ?? "").startsWith(".rbxm");
  entry.properties = isFromModel ? undefined : unlessEmpty(names);
  entry.closed = closedHash;
  return (isFixed ? newlyClosed : []).flatMap(({ name, type, value }) => {
    const usual = storedProperty(className, name);
    return usual === undefined || valuesEqual(place.get(target, name, type), value) || TRANSIENT_PROPERTIES.has(name)
      ? []
      : usual.property;
  });
}

/** The same for attributes and tags. */
export function mergeMarks({ project: { store }, id, place, target, isFixed, entry }: Pair): void {
  // Only Roblox may set such attributes.
  const attributes = new Map([...store.attributes(id)].filter(([name]) => !isFixed || !name.startsWith("RBX")));
  const tags = store.tags(id);
  for (const name of entry.attributes ?? []) if (!attributes.has(name)) place.setAttribute(target, name, undefined);
  for (const [name, attribute] of attributes) place.setAttribute(target, name, attribute);
  for (const tag of entry.tags ?? []) if (!tags.includes(tag)) place.removeTag(target, tag);
  for (const tag of tags) place.addTag(target, tag);
  entry.attributes = unlessEmpty([...attributes.keys()]);
  entry.tags = unlessEmpty(tags);
}

export function mergeReferences(project: Store, place: Store, counterparts: ReadonlyMap<InstanceId, InstanceId>): void {
  for (const [id, target] of counterparts) {
    for (const { name, type } of project.tableOf(id).columns.values()) {
      const value = type === "Ref" || type === "Content" ? project.own(id, name) : undefined;
      if (typeof value === "number") place.set(target, name, counterparts.get(value) ?? NO_INSTANCE, type);
    }
  }
}
