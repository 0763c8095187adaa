import { type DataStoreHandle, handleOf } from "../../backend/data-store-handle.js";
import { labels, valueJson } from "../../backend/data-store-rules.js";
import type { Content, Version } from "../../backend/data-stores.js";
import { fromJson } from "../../backend/json-values.js";
import { newRecord, transform } from "../../backend/requests.js";
import type { Instance } from "../../instances/instance.js";
import type { LuauFunction } from "../../luau-function.js";
import { defineClass } from "../../registry.js";
import { connectCallback } from "../../scheduler/callbacks.js";
import type { Pending } from "../../scheduler/pending.js";
import type { Signal } from "../../scheduler/signal.js";
import { Tuple, type Value } from "../../values.js";
import { metadataOf } from "./data-store-service.js";

const keyInfos = new WeakMap<Instance, Version>();

/** The value and, but for an ordered store, its DataStoreKeyInfo. */
export function valueAndInfo({ world, isOrdered }: DataStoreHandle, version: Version | undefined): Tuple {
  const value = fromJson(world, version?.json);
  if (version?.json === undefined || isOrdered) return new Tuple(value, undefined);
  const fields = { CreatedTime: version.createdTime, UpdatedTime: version.time, Version: version.id };
  const info = newRecord(world, "DataStoreKeyInfo", fields);
  keyInfos.set(info, version);
  return new Tuple(value, info);
}

function updatesOf(self: Instance, path: string): Signal {
  return self.signal(`updated ${path}`);
}

function write(self: Instance, path: string, content: Content): Version {
  const version = handleOf(self).write(path, content);
  if (self.signals) updatesOf(self, path).fireDeferred(fromJson(self.world, content.json));
  return version;
}

function get(self: Instance, key: string, options?: Instance): Pending {
  const store = handleOf(self);
  const path = store.pathOf(key);
  const usesCache = options?.get<boolean>("UseCache") ?? true;
  const isCached = usesCache && store.isCached(path);
  return store.request("GetAsync", isCached ? [] : ["Read"], key, () => {
    if (usesCache && !isCached) store.cache(path);
    return valueAndInfo(store, store.current(path));
  });
}

function set(self: Instance, key: string, value: Value, userIds?: Value, options?: Instance): Pending {
  const store = handleOf(self);
  const path = store.pathOf(key);
  const json = valueJson(self.world, value, store.isOrdered);
  const content = { json, ...labels(self.world, userIds, options && metadataOf(options).fields) };
  return store.request("SetAsync", ["Write"], key, () => {
    const { id } = write(self, path, content);
    return new Tuple(store.isOrdered ? undefined : id);
  });
}

function increment(self: Instance, key: string, delta = 1, userIds?: Value, options?: Instance): Pending {
  const store = handleOf(self);
  const path = store.pathOf(key);
  const added = labels(self.world, userIds, options && metadataOf(options).fields);
  return store.request("IncrementAsync", ["Write"], key, () => {
    const before = fromJson(self.world, store.current(path)?.json) ?? 0;
    if (!Number.isInteger(before)) {
      throw new Error("502: API Services rejected request with error. The stored value is not an integer.");
    }
    const json = valueJson(self.world, (before as number) + Math.trunc(delta), true);
    return valueAndInfo(store, write(self, path, { json, ...added }));
  });
}

function update(self: Instance, key: string, callback: LuauFunction): Pending {
  const { world } = self;
  const store = handleOf(self);
  const path = store.pathOf(key);
  return store.request("UpdateAsync", ["Read", "Write"], key, () => {
    const results = transform(callback, ...valueAndInfo(store, store.current(path)).values);
    // Roblox only logs this, and the caller sees a cancelled update.
    if (typeof results === "string") world.log("error", `Transform function error ${results}`);
    const [value, userIds, metadata] = typeof results === "string" ? [] : results;
    if (value === undefined) return valueAndInfo(store, undefined);
    const content = { json: valueJson(world, value, store.isOrdered), ...labels(world, userIds, metadata) };
    return valueAndInfo(store, write(self, path, content));
  });
}

function remove(self: Instance, key: string): Pending {
  const store = handleOf(self);
  const path = store.pathOf(key);
  return store.request("RemoveAsync", ["Remove"], key, () => {
    const before = store.current(path);
    if (before) write(self, path, { json: undefined });
    return valueAndInfo(store, before);
  });
}

defineClass("GlobalDataStore", {
  methods: {
    GetAsync: get,
    SetAsync: set,
    IncrementAsync: increment,
    UpdateAsync: update,
    RemoveAsync: remove,
    OnUpdate: (self, key: string, callback: LuauFunction) =>
      connectCallback(updatesOf(self, handleOf(self).pathOf(key)), callback),
  },
  parameters: {
    GetAsync: ["string", "DataStoreGetOptions?"],
    SetAsync: ["string", "any", "table?", "DataStoreSetOptions?"],
    IncrementAsync: ["string", "number?", "table?", "DataStoreIncrementOptions?"],
    UpdateAsync: ["string", "function"],
    RemoveAsync: ["string"],
  },
});

defineClass("DataStoreKeyInfo", {
  held: ["CreatedTime", "UpdatedTime", "Version"],
  methods: {
    GetMetadata: (self) => fromJson(self.world, keyInfos.get(self)?.metadata ?? "[]"),
    GetUserIds: (self) => keyInfos.get(self)?.userIds ?? [],
  },
});
