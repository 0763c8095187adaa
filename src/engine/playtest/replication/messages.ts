import { Instance } from "../../instances/instance.js";
import { Datum, type Dictionary, isDictionary, isString, type Value } from "../../values.js";
import type { Client } from "../client.js";

/** Datatypes that mean something only in the world that made them. */
const LOCAL_DATATYPES: ReadonlySet<string> = new Set(["RaycastParams", "OverlapParams", "RaycastResult", "Random"]);

/** A value for another world. Functions, threads and signals become nil, and `instance` finds each instance's twin. */
export function carry(value: Value, instance: (original: Instance) => Instance | undefined): Value {
  if (typeof value !== "object" || isString(value)) return value;
  if (value instanceof Instance) return instance(value);
  if (value instanceof Datum) return LOCAL_DATATYPES.has(value.type) ? undefined : value;
  if (Array.isArray(value)) return value.map((item) => carry(item, instance));
  if (!isDictionary(value)) return undefined;
  const fields: Dictionary = Object.create(null);
  for (const [key, field] of Object.entries(value)) fields[key] = carry(field, instance);
  return fields;
}

/** Runs `arrive` in the client, after the changes that the server has made so far, with the client's own instances. */
export function sendToClient({ replica }: Client, values: Value[], arrive: (...values: Value[]) => void): void {
  replica.send(() => {
    const sent = carry(values, (instance) => (replica.show(instance.id) ? instance : undefined));
    return () => arrive(...(carry(sent, ({ id }) => replica.mirror.clientInstance(id)) as Value[]));
  });
}

/** Runs `arrive` in the server. An instance that the client made itself is nil there. */
export function sendToServer(
  { replica, toServer }: Client,
  values: Value[],
  arrive: (...values: Value[]) => void,
): void {
  const sent = carry(values, (instance) => replica.mirror.serverInstance(instance)) as Value[];
  toServer.send(() => arrive(...sent));
}

/** Roughly what a value takes on the wire. */
export function sizeInBytes(value: Value): number {
  if (typeof value === "number") return 9;
  if (isString(value)) return 2 + Buffer.byteLength(value);
  if (value instanceof Instance) return 5;
  if (Array.isArray(value)) return value.reduce((sum: number, item) => sum + sizeInBytes(item), 2);
  if (isDictionary(value)) return sizeInBytes(Object.entries(value).flat());
  if (!(value instanceof Datum)) return 1;
  if (value.value instanceof Uint8Array) return 2 + value.value.length;
  return 1 + 4 * (Array.isArray(value.value) ? value.value.length : 1);
}
