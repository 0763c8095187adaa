import { readEnumItem } from "../enums";
import { readComponents, readEach, readFields, readTuple, untagged } from "../input";
import { encodeFloat, encodeFloats, isWhole } from "../numbers";
import type { Codec } from "./codec";
import { vector2 } from "./vectors";

export const udim: Codec<UDim> = {
  form: "[scale,offset], the offset in whole pixels",
  encode: (value) => [encodeFloat(value.Scale), value.Offset],
  decode: (input) => {
    const parts = readComponents(untagged(input), ["scale", "offset"]);
    return parts !== undefined && isWhole(parts[1], 32) ? new UDim(parts[0], parts[1]) : undefined;
  },
};

export const udim2: Codec<UDim2> = {
  form: "[xScale,xOffset,yScale,yOffset], the offsets in whole pixels",
  encode: ({ X, Y }) => [encodeFloat(X.Scale), X.Offset, encodeFloat(Y.Scale), Y.Offset],
  decode: (input) => {
    const flat = readComponents(input, ["xscale", "xoffset", "yscale", "yoffset"]);
    const pair =
      flat === undefined
        ? readTuple(input, ["x", "y"])
        : [
            [flat[0], flat[1]],
            [flat[2], flat[3]],
          ];
    const axes = readEach(pair, udim.decode);
    return axes && new UDim2(axes[0], axes[1]);
  },
};

export const rect: Codec<Rect> = {
  form: "[minX,minY,maxX,maxY]",
  encode: ({ Min, Max }) => encodeFloats(Min.X, Min.Y, Max.X, Max.Y),
  decode: (input) => {
    const flat = readComponents(input, ["minx", "miny", "maxx", "maxy"]);
    if (flat !== undefined) return new Rect(flat[0], flat[1], flat[2], flat[3]);
    const corners = readEach(readTuple(input, ["min", "max"]), vector2.decode);
    return corners && new Rect(corners[0], corners[1]);
  },
};

const FAMILIES = "rbxasset://fonts/families/";

function readFamily(input: unknown): string | undefined {
  if (typeIs(input, "number")) return `rbxassetid://${"%d".format(input)}`;
  if (!typeIs(input, "string")) return undefined;
  return input.match("^[%w_]+$")[0] === undefined ? input : `${FAMILIES}${input}.json`;
}

export const font: Codec<Font> = {
  form: '{"family":"BuilderSans","weight":"Bold","style":"Italic"}, or an Enum.Font name',
  encode: (value) => ({
    family: value.Family.match(`^${FAMILIES}([%w_]+)%.json$`)[0] ?? value.Family,
    weight: value.Weight === Enum.FontWeight.Regular ? undefined : value.Weight.Name,
    style: value.Style === Enum.FontStyle.Normal ? undefined : value.Style.Name,
  }),
  decode: (input) => {
    if (typeIs(input, "string")) {
      const legacy = readEnumItem<Enum.Font>(Enum.Font, input);
      if (legacy !== undefined) return Font.fromEnum(legacy);
      return input.find("://", 1, true)[0] === undefined ? undefined : new Font(input);
    }
    const fields = readFields(input, ["family", "weight", "style"]);
    const family = readFamily(fields?.get("family"));
    const weight = readEnumItem<Enum.FontWeight>(Enum.FontWeight, fields?.get("weight") ?? "Regular");
    const style = readEnumItem<Enum.FontStyle>(Enum.FontStyle, fields?.get("style") ?? "Normal");
    return family !== undefined && weight && style ? new Font(family, weight, style) : undefined;
  },
};
