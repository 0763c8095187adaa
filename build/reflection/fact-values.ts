import { isUtf8 } from "node:buffer";
import { IDENTITY_CFRAME, isStringType, type StoredType, type StoredValue } from "../../src/core/values.js";
import type { EnumRecord } from "../../src/reflection/records.js";

const EXACT_TYPES: readonly StoredType[] = [
  "Int32",
  "Int64",
  "Float64",
  "BrickColor",
  "Faces",
  "Axes",
  "SecurityCapabilities",
];

export function rgbOfHex(hex: string): [number, number, number] {
  return [...Buffer.from(hex.replace("#", ""), "hex")] as [number, number, number];
}

function readNumber(text: string): number {
  const value = Number(text.replace("inf", "Infinity"));
  if (Number.isNaN(value)) throw new Error(`"${text}" is not a number`);
  return value;
}

function readFloats(text: string): number[] {
  // Roblox multiplies to get the colour of a BrickColor, which differs from dividing in the last bit.
  if (text.startsWith("brick "))
    return rgbOfHex(text.slice(-6)).map((part) => Math.fround(part * Math.fround(1 / 255)));
  const numbers = text.startsWith("#") ? rgbOfHex(text).map((part) => part / 255) : text.split(" ").map(readNumber);
  return numbers.map(Math.fround);
}

/** A default as the table spells it. Bytes that are not text come back as an array, which JSON can hold. */
export function readFactValue(text: string, type: StoredType, items: EnumRecord["items"] | undefined): StoredValue {
  if (text.startsWith("bytes ")) {
    const bytes = Buffer.from(text.slice("bytes ".length).replaceAll(" ", ""), "hex");
    return isUtf8(bytes) ? bytes.toString("utf8") : ([...bytes] as unknown as StoredValue);
  }
  if (isStringType(type) || type === "Bool" || type === "Content") return JSON.parse(text);
  if (EXACT_TYPES.includes(type)) return readNumber(text);
  switch (type) {
    case "Enum":
      return items?.find(([name]) => name === text)?.[1] ?? readNumber(text);
    case "Float32":
      return Math.fround(readNumber(text));
    case "Color3uint8":
      return rgbOfHex(text);
    case "Font": {
      const [family, weight = "400"] = text.split(" ");
      return { family: `rbxasset://fonts/families/${family}.json`, weight: Number(weight), style: 0, cachedFaceId: "" };
    }
    case "NumberSequence":
      return [0, 1].map((time) => [time, ...readFloats(text), 0]) as unknown as StoredValue;
    case "ColorSequence":
      return [0, 1].map((time) => [time, ...readFloats(text)]) as unknown as StoredValue;
    case "CFrame":
    case "OptionalCFrame": {
      const given = readFloats(text);
      return IDENTITY_CFRAME.map((part, index) => given[index] ?? part) as unknown as StoredValue;
    }
    default:
      return readFloats(text) as unknown as StoredValue;
  }
}
