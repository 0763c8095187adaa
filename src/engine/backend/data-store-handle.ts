import type { Instance } from "../instances/instance.js";
import type { Pending } from "../scheduler/pending.js";
import type { World } from "../world.js";
import { backendOf } from "./backend.js";
import { type BudgetName, budgetedRequest } from "./data-store-budgets.js";
import { checkKey } from "./data-store-rules.js";
import type { Content, DataStores, Version } from "./data-stores.js";

const CACHE_MILLISECONDS = 4000;

type Access = "Read" | "Write" | "List" | "Remove";

/** One store as one server sees it. */
export class DataStoreHandle {
  readonly stores: DataStores;
  readonly #cachedUntil = new Map<string, number>();

  constructor(
    readonly world: World,
    readonly isOrdered: boolean,
    readonly name: string,
    /** What comes before each key: `scope/`, or nothing when keys name their own scope. */
    readonly prefix: string,
  ) {
    this.stores = backendOf(world)[isOrdered ? "ordered" : "standard"];
  }

  get now(): number {
    return this.world.gameRealm.clock.now();
  }

  pathOf(key: string): string {
    checkKey(this.prefix === "" ? key.slice(key.indexOf("/") + 1) : key);
    if (this.prefix === "" && !key.includes("/")) throw new Error("A key of an AllScopes store must be scope/key.");
    return this.prefix + key;
  }

  current(path: string): Version | undefined {
    return this.stores.current(this.name, path);
  }

  write(path: string, content: Content): Version {
    this.cache(path);
    return this.stores.write(this.name, path, content, this.now);
  }

  isCached(path: string): boolean {
    return this.now < (this.#cachedUntil.get(path) ?? 0);
  }

  cache(path: string): void {
    this.#cachedUntil.set(path, this.now + CACHE_MILLISECONDS);
  }

  request(method: string, accesses: Access[], key: string | undefined, work: () => unknown, count?: number): Pending {
    const budgets = accesses.map((access): BudgetName => `${this.isOrdered ? "Ordered" : "Standard"}${access}`);
    return budgetedRequest(this.world, { method, budgets, key, count }, work);
  }
}

export const handles = new WeakMap<Instance, DataStoreHandle>();

export function handleOf(store: Instance): DataStoreHandle {
  return handles.get(store) as DataStoreHandle;
}
