import { type Color3, isStringType, type StoredValue, ZERO_VALUES } from "../core/values.js";
import { ancestryOf, getProperty } from "./classes.js";
import { toReplaced } from "./migrations.js";
import { byName, classRecords } from "./records.js";
import type { StoredProperty } from "./types.js";

/** What a class stores, with what it inherits. */
interface Layout {
  byStoredName: Map<string, StoredProperty>;
  byProperty: Map<string, StoredProperty>;
  current: StoredProperty[];
  defaults: Map<string, StoredValue>;
  aliases: Map<string, string>;
}

const knownLayout: (className: string) => Layout | undefined = byName((className) => {
  if (classRecords.get(className) === undefined) return undefined;
  const records = ancestryOf(className)
    .flatMap((name) => classRecords.get(name) ?? [])
    .reverse();
  const defaults = new Map(records.flatMap((record) => Object.entries(record.defaults)));
  const aliases = new Map(records.flatMap((record) => Object.entries(record.aliases)));
  const byStoredName = new Map<string, StoredProperty>();
  for (const { columns, covered } of records) {
    for (const { storedName, property, type, replacedBy } of columns) {
      const zero = covered ? ZERO_VALUES[type] : undefined;
      let value = defaults.has(property) ? defaults.get(property) : zero;
      if (isStringType(type) && Array.isArray(value)) value = Uint8Array.from(value);
      byStoredName.set(storedName, { storedName, property, type, default: value, replacedBy, replaces: [] });
      if (storedName !== property) aliases.set(storedName, property);
    }
  }
  const columns = [...byStoredName.values()];
  for (const old of columns) {
    const successor = old.replacedBy === undefined ? undefined : byStoredName.get(old.replacedBy);
    if (successor === undefined) continue;
    successor.replaces.push(old.storedName);
    if (successor.default === undefined || defaults.has(old.property)) continue;
    old.default = toReplaced(old, successor.default) ?? old.default;
  }
  return {
    byStoredName,
    byProperty: new Map(columns.map((column) => [column.property, column])),
    current: columns.filter((column) => column.replacedBy === undefined),
    defaults,
    aliases,
  };
});

function layoutOf(className: string): Layout {
  return knownLayout(className) ?? (knownLayout("Instance") as Layout);
}

/** The usual name of a property that is given by its stored name or an old spelling; any other name as it is. */
export function canonicalName(className: string, name: string): string {
  return layoutOf(className).aliases.get(name) ?? name;
}

/** How a property is saved. Undefined for one that is not, such as a part's `Position`. */
export function storageOf(className: string, property: string): StoredProperty | undefined {
  return layoutOf(className).byProperty.get(canonicalName(className, property));
}

/** What a file's column holds. For an old spelling (`Size` on a part) it gives the usual column (`size`). */
export function storedProperty(className: string, storedName: string): StoredProperty | undefined {
  return layoutOf(className).byStoredName.get(storedName) ?? storageOf(className, storedName);
}

/** The columns that Studio writes for the class today. */
export function storedProperties(className: string): readonly StoredProperty[] {
  return layoutOf(className).current;
}

/** What a script reads from a new instance, saved or not. Undefined where we do not know. */
export function defaultOf(className: string, property: string): StoredValue | undefined {
  const name = canonicalName(className, property);
  if (name === "Name") return className;
  const info = getProperty(className, name);
  const stored = storageOf(className, name);
  if (stored?.default !== undefined) {
    if (stored.type !== "Color3uint8") return stored.default;
    const [r, g, b] = stored.default as Color3;
    return [Math.fround(r / 255), Math.fround(g / 255), Math.fround(b / 255)];
  }
  const { defaults } = layoutOf(className);
  if (defaults.has(name)) return defaults.get(name);
  return info?.valueType !== undefined && classRecords.get(info.owner)?.covered
    ? ZERO_VALUES[info.valueType]
    : undefined;
}
