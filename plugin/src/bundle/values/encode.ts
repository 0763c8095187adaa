import { AddressWriter } from "../addresses/write";
import { CODECS } from "./codecs";
import { encodeDouble, encodeFloat } from "./numbers";
import { isText, readableText, toBase64 } from "./text";

const MAX_DEPTH = 100;
/** Tables that share sub-tables can unfold to any size, so the count of values written is bounded. */
const MAX_VALUES = 1_000_000;
const PACE_EVERY = 256;

/** JSON drops null on its way through Luau, so nil travels under a tag. */
export const NIL = { __type: "nil" };

export interface EncodeOptions {
  /** Called now and then during a long encoding. It may yield. */
  pace?: () => void;
  /** Shared by the values of one reply, so that each parent's children are read once. */
  addresses?: AddressWriter;
}

interface Encoding extends EncodeOptions {
  /** The tables that hold the current value, each with its depth. */
  open: Map<object, number>;
  depth: number;
  written: number;
}

function encodeTable(source: Map<defined, defined>, state: Encoding): defined {
  const openAt = state.open.get(source);
  if (openAt !== undefined) return { __type: "cycle", up: state.depth - openAt };
  if (state.depth >= MAX_DEPTH) return { __type: "cut", value: `nested deeper than ${MAX_DEPTH}` };
  if (state.written >= MAX_VALUES) return { __type: "cut", value: `more than ${MAX_VALUES} values` };

  // Read raw and at once: metamethods could run any code, and other threads may change the table while this one yields.
  const keys: defined[] = [];
  const values: defined[] = [];
  let isList = true;
  let isRecord = true;
  for (const [key, value] of pairs(source)) {
    keys.push(key);
    values.push(value);
    isRecord &&= typeIs(key, "string") && key !== "__type" && isText(key);
  }
  const count = keys.size();
  for (const key of keys) isList &&= typeIs(key, "number") && key % 1 === 0 && key >= 1 && key <= count;

  state.open.set(source, state.depth++);
  const encoded = (isList ? table.create(count, false) : {}) as unknown as Map<defined, defined>;
  const entries: defined[] = [];
  keys.forEach((key, index) => {
    if (isList || isRecord) encoded.set(key, encodeAny(values[index], state));
    else entries.push([encodeAny(key, state), encodeAny(values[index], state)]);
  });
  state.open.delete(source);
  state.depth--;
  return isList || isRecord ? encoded : { __type: "table", entries };
}

function encodeString(value: string): defined {
  return isText(value) ? value : { __type: "bytes", base64: toBase64(buffer.fromstring(value)) };
}

function encodeAny(value: unknown, state: Encoding): defined {
  if (++state.written % PACE_EVERY === 0) state.pace?.();
  if (value === undefined) return NIL;
  if (typeIs(value, "boolean")) return value;
  if (typeIs(value, "string")) return encodeString(value);
  if (typeIs(value, "number")) {
    const encoded = encodeDouble(value);
    return typeIs(encoded, "number") ? encoded : { __type: "number", value: encoded };
  }
  if (typeIs(value, "table")) return encodeTable(value as Map<defined, defined>, state);
  if (typeIs(value, "buffer")) return { __type: "buffer", base64: toBase64(value) };
  if (typeIs(value, "EnumItem")) return { __type: "EnumItem", value: tostring(value) };
  if (typeIs(value, "InstanceHandle")) return encodeAny(value.Get(), state);
  if (typeIs(value, "Instance")) {
    state.addresses ??= new AddressWriter();
    return { __type: "Instance", value: state.addresses.addressOf(value), class: value.ClassName };
  }
  const kind = typeOf(value);
  const plain = CODECS.get(kind)?.encode(value as defined);
  if (plain === undefined) {
    // A bare userdata's __tostring is the script's own code.
    const text = kind === "userdata" ? kind : readableText(tostring(value));
    return { __type: "opaque", value: text.find(kind, 1, true)[0] === undefined ? `${kind}: ${text}` : text };
  }
  if (kind.sub(1, 6) !== "Vector") return { __type: kind, value: plain };
  const [x, y, z] = plain as defined[];
  return { __type: kind, x, y, z };
}

/** Any Luau value as JSON that names its own types. It never throws and never runs the value's metamethods. */
export function encodeValue(value: unknown, options: EncodeOptions = {}): defined {
  return encodeAny(value, { ...options, open: new Map(), depth: 0, written: 0 });
}

/** A value as plain JSON, for where its type is known, as a property's is. `isFloat` marks a 32-bit number. */
export function encodePlain(value: unknown, addresses: AddressWriter, isFloat = false): defined {
  if (typeIs(value, "boolean")) return value;
  if (typeIs(value, "number")) return isFloat ? encodeFloat(value) : encodeDouble(value);
  if (typeIs(value, "string")) return encodeString(value);
  if (typeIs(value, "EnumItem")) return value.Name;
  if (typeIs(value, "Instance")) return addresses.addressOf(value);
  return CODECS.get(typeOf(value))?.encode(value as defined) ?? encodeValue(value, { addresses });
}
