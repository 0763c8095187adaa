import { groupBy } from "../../core/group-by.js";
import type { InstanceId } from "../../core/values.js";
import { hashValue } from "../../dom/diff/hash.js";
import type { Store } from "../../dom/store.js";
import { isService } from "../../reflection/index.js";

type Label = (store: Store, id: InstanceId) => string;

const byName: Label = (store, id) => {
  const className = store.className(id);
  return isService(className) || className === "Terrain" ? className : `${className} ${store.name(id)}`;
};

/** Tells apart siblings of one class and name, as far as it can. */
const byContent: Label = (store, id) => {
  const marks = [id, ...store.descendants(id)].flatMap((each) =>
    ["Source", "CFrame"].map((name) => store.get(each, name) ?? null),
  );
  return `${hashValue(marks)} ${byName(store, id)}`;
};

/** Finds, for each child of a project's instance, the child of its counterpart that it stands for. */
export function pairChildren(
  project: Store,
  from: InstanceId,
  place: Store,
  to: InstanceId,
): Map<InstanceId, InstanceId> {
  const pairs = new Map<InstanceId, InstanceId>();
  const candidates = groupBy(place.children(to), (id) => byName(place, id));
  for (const [label, group] of groupBy(project.children(from), (id) => byName(project, id))) {
    const free = new Set(candidates.get(label));
    for (const labelOf of group.length > 1 || free.size > 1 ? [byContent, byName] : [byName]) {
      const alike = groupBy([...free].reverse(), (id) => labelOf(place, id));
      for (const id of group.filter((each) => !pairs.has(each))) {
        const match = alike.get(labelOf(project, id))?.pop();
        if (match === undefined) continue;
        pairs.set(id, match);
        free.delete(match);
      }
    }
  }
  return pairs;
}
