import { extname } from "node:path";
import { type InstanceId, NO_INSTANCE, type StoredType, type StoredValue } from "../../core/values.js";
import { ATTRIBUTES } from "../../dom/attributes.js";
import { hashValue } from "../../dom/diff/hash.js";
import { IDENTITY_PROPERTIES } from "../../dom/identity.js";
import { ROOT, type Store } from "../../dom/store.js";
import { TAGS } from "../../dom/tags.js";
import type { Project } from "../../formats/rojo/index.js";
import { storedProperty } from "../../reflection/index.js";
import { writableName } from "../models/patch-values.js";
import type { SyncEntry } from "./sync-record.js";

/** Merged in other ways, or made up by the build. */
const NOT_COPIED = new Set(["Name", "Source", "NeedsPivotMigration", ATTRIBUTES, TAGS, ...IDENTITY_PROPERTIES.keys()]);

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

/**
 * Lays what a project says of an instance over its counterpart, and takes back what it said last time and says no more.
 * `entry` is brought up to date. What the project does not mention stays.
 */
export function mergeInstance(
  { store, origins }: Project,
  id: InstanceId,
  place: Store,
  target: InstanceId,
  entry: SyncEntry,
): void {
  if (id === ROOT) return;
  const className = store.className(id);
  const given = givenBy(store, id).filter((each) => !isReference(each));
  const names = given.map(({ name }) => name);
  for (const name of entry.properties ?? []) {
    const usual = storedProperty(className, name);
    if (!names.includes(name) && usual?.default !== undefined) place.set(target, name, usual.default, usual.type);
  }
  // Studio recomputes some closed properties, and changing one means replacing the instance, so each is sent once.
  const isOpen = ({ name }: Given): boolean => writableName(className, name) !== undefined;
  const closed = given.filter((each) => !isOpen(each));
  const closedHash = closed.length === 0 ? undefined : hashValue(closed.map(({ name, value }) => [name, value]));
  for (const { name, type, value } of closedHash === entry.closed ? given.filter(isOpen) : given)
    place.set(target, name, value, type);

  const [attributes, tags] = [store.attributes(id), store.tags(id)];
  for (const name of entry.attributes ?? []) if (!attributes.has(name)) place.setAttribute(target, name, undefined);
  for (const [name, attribute] of attributes) place.setAttribute(target, name, attribute);
  for (const tag of entry.tags ?? []) if (!tags.includes(tag)) place.removeTag(target, tag);
  for (const tag of tags) place.addTag(target, tag);

  // A model file lists every property, so none can go missing from it.
  const isFromModel = extname(origins.get(id)?.files[0] ?? "").startsWith(".rbxm");
  entry.properties = isFromModel ? undefined : unlessEmpty(names);
  entry.closed = closedHash;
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
