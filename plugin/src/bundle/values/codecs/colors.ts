import { readComponents, readFields, untagged } from "../input";
import { encodeFloats, toFloat32 } from "../numbers";
import type { Codec } from "./codec";

const RGB = ["r", "g", "b"];
const HIGHEST_BRICK_COLOR = 1032;

let brickColors: Map<string | number, BrickColor> | undefined;

/** By number and by lower-case name. `BrickColor.new` answers an unknown one with grey, so it cannot check input. */
function findBrickColor(key: string | number): BrickColor | undefined {
  if (brickColors === undefined) {
    brickColors = new Map();
    for (const id of $range(1, HIGHEST_BRICK_COLOR)) {
      const color = new BrickColor(id as 1);
      if (color.Number !== id) continue;
      brickColors.set(id, color);
      brickColors.set(color.Name.lower(), new BrickColor(color.Name as "White"));
    }
  }
  return brickColors.get(typeIs(key, "string") ? key.lower() : key);
}

export function brickColorNames(): string[] {
  const names: string[] = [];
  for (const id of $range(1, HIGHEST_BRICK_COLOR)) names.push(new BrickColor(id as 1).Name);
  return names;
}

function isUnit(channel: number): boolean {
  return channel >= 0 && channel <= 1;
}

function decodeHex(text: string): Color3 | undefined {
  const digits = text.match("^#?(%x%x%x%x%x%x)$")[0] ?? text.match("^#(%x%x%x)$")[0];
  return digits === undefined ? undefined : Color3.fromHex(digits as string);
}

export const color3: Codec<Color3> = {
  form: '"#ff8800", [r,g,b] from 0 to 1, or whole [r,g,b] up to 255',
  encode: (value) => {
    const channels = [value.R, value.G, value.B];
    if (!channels.every(isUnit)) return { unclamped: encodeFloats(value.R, value.G, value.B) };
    const bytes = channels.map((channel) => math.round(channel * 255));
    const exact = channels.every((channel, index) => toFloat32(bytes[index] / 255) === channel);
    return exact ? "#%02x%02x%02x".format(bytes[0], bytes[1], bytes[2]) : encodeFloats(value.R, value.G, value.B);
  },
  decode: (tagged) => {
    const input = untagged(tagged);
    const hex = typeIs(input, "string") ? decodeHex(input) : undefined;
    if (hex !== undefined) return hex;
    const unclamped = readFields(input, ["unclamped"])?.get("unclamped");
    const parts = readComponents(unclamped ?? input, RGB);
    if (parts === undefined) return undefined;
    if (unclamped !== undefined || parts.every(isUnit)) return new Color3(parts[0], parts[1], parts[2]);
    const areBytes = parts.every((part) => part % 1 === 0 && part >= 0 && part <= 255);
    return areBytes ? Color3.fromRGB(parts[0], parts[1], parts[2]) : undefined;
  },
};

export const brickColor: Codec<BrickColor> = {
  form: 'a name such as "Bright red", or its number',
  // A few names belong to two numbers.
  encode: (value) => (new BrickColor(value.Name as "White").Number === value.Number ? value.Name : value.Number),
  decode: (input) => (typeIs(input, "string") || typeIs(input, "number") ? findBrickColor(input) : undefined),
};
