/** A list, where one item may have come alone. */
export function listOf(given: string | string[] | undefined): string[] {
  return typeIs(given, "string") ? [given] : (given ?? []);
}

export function slice<T extends defined>(items: readonly T[], from: number, count: number): T[] {
  const last = math.min(from + count, items.size()) - 1;
  return last < from ? [] : items.move(from, last, 0, []);
}

/** Adds `item` to the list under `key`. Returns whether that list is new. */
export function addTo<Key, T extends defined>(lists: Map<Key, T[]>, key: Key, item: T): boolean {
  const list = lists.get(key);
  if (list === undefined) lists.set(key, [item]);
  else list.push(item);
  return list === undefined;
}

/** Items grouped by a key, in the order in which the keys first appear. */
export function groupBy<T extends defined>(items: readonly T[], keyOf: (item: T) => defined): T[][] {
  const byKey = new Map<defined, T[]>();
  const groups: T[][] = [];
  for (const item of items) {
    const key = keyOf(item);
    if (addTo(byKey, key, item)) groups.push(byKey.get(key) as T[]);
  }
  return groups;
}

/** An empty table would reach Node as a list, so an empty record is left out. */
export function unlessEmpty<T extends object>(values: T): T | undefined {
  return next(values)[0] === undefined ? undefined : values;
}
