import { isA } from "../addresses/children";
import { resolve } from "../addresses/resolve";
import { fail } from "../runtime/failure";
import { CODECS } from "./codecs";
import { brickColor, brickColorNames } from "./codecs/colors";
import { readUri } from "./codecs/settings";
import { readConstructorText } from "./constructor-text";
import { enumNamed, itemNames, readEnumItem, readQualifiedEnumItem } from "./enums";
import { readBoolean, tagOf, untagged } from "./input";
import { didYouMean } from "./near-names";
import { isFinite, isWhole, readNumber, toFloat32 } from "./numbers";
import { excerpt, fromBase64, parseJson, readableText } from "./text";

/** What a value must be. */
export interface ValueType {
  /** What `typeof` gives for it. */
  name: string;
  /** The engine's own name, which tells `int` from `float`, and an asset's URI from other text. */
  engineName?: string;
  enumName?: string;
  className?: string;
}

export type Resolver = (address: string) => Instance;

const INTEGER_BITS = new Map([
  ["int", 32],
  ["int64", 64],
]);
const MOST_ITEMS_LISTED = 12;

function refuse(expected: string, input: unknown, hint?: string): never {
  return fail("bad_input", `expected ${expected}, got ${tagOf(input) === "nil" ? "null" : excerpt(input)}`, hint);
}

function decodeNumber({ engineName }: ValueType, input: unknown): number {
  const value = readNumber(untagged(input)) ?? refuse("a number", input);
  const bits = INTEGER_BITS.get(engineName ?? "");
  if (bits !== undefined && !isWhole(value, bits)) refuse(`a whole number that fits ${bits} bits`, input);
  const digits = typeIs(input, "string") && input.match("^%-?[1-9]%d*$")[0];
  if (bits !== undefined && digits && "%d".format(value) !== digits)
    refuse("a whole number that Luau holds exactly", input);
  if (engineName === "float" && isFinite(value) && !isFinite(toFloat32(value))) {
    refuse('a number that fits a 32-bit float, or "inf"', input);
  }
  return engineName === "float" ? toFloat32(value) : value;
}

function decodeBytes(input: unknown): buffer {
  const [ok, bytes] = pcall(() => fromBase64((input as { base64: string }).base64));
  return ok ? bytes : refuse('a "base64" field', input);
}

function decodeString({ engineName }: ValueType, input: unknown): string {
  if (tagOf(input) === "bytes") return buffer.tostring(decodeBytes(input));
  const plain = untagged(input);
  if (engineName === "ContentId") return readUri(plain) ?? refuse('a URI such as "rbxassetid://123"', input);
  if (typeIs(plain, "string")) return plain;
  // A fraction is refused: 1.50 and 1.5 are one number and two texts.
  return typeIs(plain, "number") && isWhole(plain, 54) ? "%d".format(plain) : refuse("a string", input);
}

function decodeEnumItem({ enumName }: ValueType, input: unknown): EnumItem {
  const plain = untagged(input);
  const enumType = enumName === undefined ? undefined : enumNamed(enumName);
  if (enumType === undefined)
    return readQualifiedEnumItem(plain) ?? refuse('an item such as "Enum.Material.Neon"', input);
  const item = readEnumItem(enumType, plain);
  if (item !== undefined) return item;
  const names = itemNames(enumType);
  const near = typeIs(plain, "string") ? didYouMean(plain.match("[^.]*$")[0] as string, names) : undefined;
  const listed = names.filter((_, index) => index < MOST_ITEMS_LISTED).join(", ");
  const all = `Items: ${listed}${names.size() > MOST_ITEMS_LISTED ? `, ... (${names.size()} in all)` : ""}.`;
  return refuse(`an item of Enum.${enumName}`, input, near ?? all);
}

function decodeReference({ className }: ValueType, input: unknown, resolver: Resolver): Instance | undefined {
  if (tagOf(input) === "nil") return undefined;
  const address = untagged(input);
  if (!typeIs(address, "string")) return refuse("an address or null", input);
  const instance = resolver(address);
  if (className !== undefined && !isA(instance, className)) {
    fail("bad_input", `expected a ${className}, but ${excerpt(address)} is a ${instance.ClassName}`);
  }
  return instance;
}

function decodeDatatype(name: string, given: unknown): unknown {
  const codec = CODECS.get(name) ?? fail("unsupported", `a ${name} cannot be written as JSON`, "Use run_luau.");
  let input = given;
  if (typeIs(input, "string")) {
    // Some clients send every nested value as a string.
    input = (input.find("^%s*[%[{]")[0] === undefined ? readConstructorText(input) : parseJson(input)) ?? input;
  }
  const tag = tagOf(input);
  if (tag === "nil" && name === "PhysicalProperties") return undefined;
  if (tag === "nil" && name === "Content") return Content.none;
  const plain = untagged(input);
  const fits = tag === undefined || tag === name || (tag === "EnumItem" && name === "Font");
  const [ok, value] = pcall(() => (fits ? codec.decode(plain) : undefined));
  if (ok && value !== undefined) return value;

  const colorName = name === "Color3" && typeIs(plain, "string") ? brickColor.decode(plain) : undefined;
  if (colorName !== undefined) return colorName.Color;
  let hint = ok ? undefined : readableText(tostring(value)).gsub("^.-:%d+: ", "")[0];
  if (name === "BrickColor" && typeIs(plain, "string")) hint = didYouMean(plain, brickColorNames());
  return refuse(`a ${name}: ${codec.form}`, given, hint);
}

/** JSON as a value of a known type. Fails with the expected form unless its meaning is certain. */
export function decodeAs(valueType: ValueType, input: unknown, resolver: Resolver = resolve): unknown {
  switch (valueType.name) {
    case "boolean":
      return readBoolean(untagged(input)) ?? refuse("true or false", input);
    case "number":
      return decodeNumber(valueType, input);
    case "string":
      return decodeString(valueType, input);
    case "EnumItem":
      return decodeEnumItem(valueType, input);
    case "Instance":
      return decodeReference(valueType, input, resolver);
    default:
      return decodeDatatype(valueType.name, input);
  }
}

/** The reverse of `encodeValue`: JSON whose `__type` tags name whatever is not a JSON type. */
export function decodeValue(input: unknown, resolver: Resolver = resolve): unknown {
  if (!typeIs(input, "table")) return input;
  const tag = tagOf(input);
  if (tag === "nil") return undefined;
  if (tag === "buffer") return decodeBytes(input);
  if (tag === "bytes") return decodeString({ name: "string" }, input);
  const decoded = new Map<unknown, unknown>();
  if (tag === undefined) {
    for (const [key, item] of input as Map<unknown, unknown>) decoded.set(key, decodeValue(item, resolver));
  } else if (tag === "table") {
    const { entries } = input as { entries?: unknown[][] };
    for (const entry of typeIs(entries, "table") ? entries : refuse('"entries": [[key,value],...]', input)) {
      const key = typeIs(entry, "table") ? decodeValue(entry[0], resolver) : undefined;
      decoded.set(key ?? refuse("[key,value]", entry), decodeValue(entry[1], resolver));
    }
  } else {
    const known = ["boolean", "number", "string", "EnumItem", "Instance"];
    for (const [name] of CODECS) known.push(name);
    if (!known.includes(tag)) refuse('a known "__type"', tag, didYouMean(tag, known));
    return decodeAs({ name: tag }, input, resolver);
  }
  return decoded;
}
