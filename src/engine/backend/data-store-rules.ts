import { isDictionary, type Value } from "../values.js";
import type { World } from "../world.js";
import type { Content } from "./data-stores.js";
import { toJson, variantName } from "./json-values.js";

const MAX_NAME_BYTES = 50;
const MAX_VALUE_BYTES: number = 4 * 2 ** 20;
const MAX_METADATA_BYTES = 300;
const MAX_USER_IDS = 4;

function isTooLong(name: string): boolean {
  return Buffer.byteLength(name) > MAX_NAME_BYTES;
}

export function checkStoreName(name: string, scope: string): void {
  if (name === "") throw new Error("DataStore name can't be empty string");
  if (isTooLong(name)) throw new Error("DataStore name is too long");
  if (scope === "") throw new Error("DataStore scope can't be empty string");
  if (isTooLong(scope)) throw new Error("DataStore scope is too long");
}

export function checkKey(key: string): void {
  if (key === "") throw new Error("101: Key name can't be empty.");
  if (isTooLong(key)) throw new Error(`102: Key name exceeds the ${MAX_NAME_BYTES} character limit.`);
}

export function valueJson(world: World, value: Value, isOrdered: boolean): string {
  if (isOrdered && !Number.isInteger(value)) {
    throw new Error(`103: ${variantName(value)} is not allowed in data stores.`);
  }
  const json = toJson(world, value);
  if (json === undefined) {
    throw new Error(
      `104: Cannot store ${variantName(value)} in data store. Data stores can only accept valid UTF-8 characters.`,
    );
  }
  if (Buffer.byteLength(json) > MAX_VALUE_BYTES) throw new Error("105: Serialized value exceeds 4MB limit.");
  return json;
}

/** The user ids and metadata of a write. Each write replaces both. */
export function labels(world: World, userIds: Value = [], fields: Value = []): Omit<Content, "json"> {
  if (!Array.isArray(userIds) || !userIds.every((id) => typeof id === "number")) {
    throw new Error("513: Attribute userId format is invalid.");
  }
  if (userIds.length > MAX_USER_IDS) throw new Error(`512: UserID size exceeds ${MAX_USER_IDS} limit.`);
  const metadata = Array.isArray(fields) || isDictionary(fields) ? toJson(world, fields) : undefined;
  if (metadata === undefined) throw new Error("513: Attribute metadata format is invalid.");
  if (Buffer.byteLength(metadata) > MAX_METADATA_BYTES) {
    throw new Error(`511: Metadata attribute size exceeds ${MAX_METADATA_BYTES} limit.`);
  }
  return { userIds, metadata };
}
