import { type InstanceId, NO_INSTANCE, textOfString } from "../../core/values.js";
import type { Store } from "../../dom/store.js";
import type { Unit } from "./layout.js";
import { EXPORTED_ID_PREFIX, ID_ATTRIBUTE, TARGET_PREFIX } from "./markers.js";
import { rojoName } from "./write-values.js";

export interface Links {
  /** The attributes to add to each instance. */
  attributes: Map<InstanceId, Record<string, string>>;
  /** How many references point to something that is not exported. */
  outside: number;
}

/** Only a model file can hold a reference, and only within itself. Each other one becomes a pair of attributes. */
export function linkUnits(store: Store, units: readonly Unit[]): Links {
  const unitOf = new Map<InstanceId, Unit>();
  const visit = (unit: Unit): void => {
    for (const id of unit.form === "described" ? [unit.id] : store.subtrees([unit.id])) unitOf.set(id, unit);
    unit.children.forEach(visit);
  };
  units.forEach(visit);

  const links: Links = { attributes: new Map(), outside: 0 };
  const add = (id: InstanceId, name: string, value: string): void => {
    links.attributes.set(id, { ...links.attributes.get(id), [name]: value });
  };
  const ownId = (id: InstanceId): string | undefined => {
    const attribute = store.getAttribute(id, ID_ATTRIBUTE);
    return attribute?.type === "String" ? textOfString(attribute.value) : undefined;
  };
  let idCount = 0;
  const idOf = (target: InstanceId): string => {
    const known = ownId(target) ?? links.attributes.get(target)?.[ID_ATTRIBUTE];
    if (known !== undefined) return known;
    const made = `${EXPORTED_ID_PREFIX}${++idCount}`;
    add(target, ID_ATTRIBUTE, made);
    return made;
  };

  for (const [id, unit] of unitOf) {
    const { className, columns } = store.tableOf(id);
    for (const { name, type } of columns.values()) {
      const target = type === "Ref" || type === "Content" ? store.own(id, name) : undefined;
      if (typeof target !== "number" || target === NO_INSTANCE) continue;
      if (!unitOf.has(target)) links.outside++;
      else if (unitOf.get(target) !== unit || unit.form !== "modelFile")
        add(id, TARGET_PREFIX + rojoName(className, name), idOf(target));
    }
  }
  return links;
}
