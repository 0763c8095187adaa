// The whole backend as uniform entries, for a caller to list, seed and clear.
import type { World } from "../world.js";
import { type Backend, backendOf, type FactKind, type Facts } from "./backend.js";
import { checkKey, checkStoreName, valueJson } from "./data-store-rules.js";
import type { DataStores } from "./data-stores.js";
import { fromJson } from "./json-values.js";
import { checkMemoryKey, newMemoryItem } from "./memory-store-handle.js";
import { MAX_EXPIRATION_SECONDS, type MemoryKind } from "./memory-stores.js";

export interface Filter {
  kind?: string;
  store?: string;
  scope?: string;
  key?: string;
}

export interface Entry extends Filter {
  kind: string;
  key: string;
  /** The value as text, since Luau's tables cannot hold all of JSON. */
  json: string;
}

interface Found {
  entry: Entry;
  erase(): void;
}

const DEFAULT_SCOPE = "global";

function dataStoresOf({ standard, ordered }: Backend): Record<string, DataStores> {
  return { datastore: standard, ordered };
}

function* everything(backend: Backend): Generator<Found> {
  for (const [kind, stores] of Object.entries(dataStoresOf(backend))) {
    for (const store of [...stores.byName.keys()].sort()) {
      for (const path of stores.paths(store, "")) {
        const slash = path.indexOf("/");
        // A removed key has no text, but its versions can still be cleared.
        const json = stores.current(store, path)?.json ?? "";
        const entry = { kind, store, scope: path.slice(0, slash), key: path.slice(slash + 1), json };
        yield { entry, erase: () => stores.erase(store, path) };
      }
    }
  }
  for (const [kind, stores] of Object.entries(backend.memory.byKind)) {
    for (const store of stores.keys()) {
      const items = backend.memory.items(kind as MemoryKind, store);
      for (const [key, { json }] of items) yield { entry: { kind, store, key, json }, erase: () => items.delete(key) };
    }
  }
  for (const [kind, facts] of backend.facts) {
    for (const [key, value] of facts) {
      const json = Array.isArray(value) && value.length === 0 ? "" : JSON.stringify(value);
      yield { entry: { kind, key, json }, erase: () => facts.delete(key) };
    }
  }
  for (const sent of [...backend.sent]) {
    const entry = { kind: "sent", key: sent.type, json: JSON.stringify({ time: sent.time, ...sent.details }) };
    yield { entry, erase: () => backend.sent.splice(backend.sent.indexOf(sent), 1) };
  }
}

function find(world: World, filter: Filter): Found[] {
  const fields = (["kind", "store", "scope", "key"] as const).filter((field) => filter[field] !== undefined);
  return [...everything(backendOf(world))].filter(({ entry }) =>
    fields.every((field) => entry[field] === filter[field]),
  );
}

function visible(found: Found[]): Entry[] {
  return found.map(({ entry }) => entry).filter(({ json }) => json !== "");
}

export function listEntries(world: World, filter: Filter): Entry[] {
  return visible(find(world, filter));
}

/** Gives how many there were. */
export function clearEntries(world: World, filter: Filter): number {
  const found = find(world, filter);
  for (const { erase } of found) erase();
  return visible(found).length;
}

/** Checks an entry by the rules that a script's write must keep, and gives the step that stores it. */
export function prepareEntry(world: World, { kind, store = "", scope = DEFAULT_SCOPE, key, json }: Entry): () => void {
  const backend = backendOf(world);
  const stores = dataStoresOf(backend)[kind];
  if (stores) {
    checkStoreName(store, scope);
    checkKey(key);
    const content = { json: valueJson(world, fromJson(world, json), kind === "ordered") };
    return () => stores.write(store, `${scope}/${key}`, content, world.gameRealm.clock.now());
  }
  if (kind in backend.memory.byKind) {
    for (const name of [store, key]) checkMemoryKey(name);
    const item = newMemoryItem(world, fromJson(world, json), MAX_EXPIRATION_SECONDS);
    return () => backend.memory.items(kind as MemoryKind, store).set(key, item);
  }
  const value = JSON.parse(json);
  const fact =
    kind === "receipts" ? value.map((ProductId: number) => ({ ProductId, PurchaseId: backend.newId() })) : value;
  return () => backend.setFact(kind as FactKind, key, fact as Facts[FactKind]);
}
