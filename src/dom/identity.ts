import { randomBytes, randomUUID } from "node:crypto";
import { type StoredType, ZERO_VALUES } from "../core/values.js";

const UNIQUE_ID_EPOCH = Date.UTC(2021, 0, 1);
let randomPart: string | undefined;
let index = 0;

function hex32(value: number): string {
  return (value >>> 0).toString(16).padStart(8, "0");
}

function newUniqueId(): string {
  randomPart ??= (randomBytes(8).readBigUInt64BE() >> 1n).toString(16).padStart(16, "0");
  return randomPart + hex32((Date.now() - UNIQUE_ID_EPOCH) / 1000) + hex32(++index);
}

/** Stored properties that say which instance this is, each with the maker of a new value. They are never copied. */
export const IDENTITY_PROPERTIES = new Map<string, { type: StoredType; create: () => string }>([
  ["UniqueId", { type: "UniqueId", create: newUniqueId }],
  ["HistoryId", { type: "UniqueId", create: () => ZERO_VALUES.UniqueId }],
  ["ScriptGuid", { type: "String", create: () => `{${randomUUID().toUpperCase()}}` }],
]);
