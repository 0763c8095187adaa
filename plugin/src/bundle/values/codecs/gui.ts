import { readComponents, readEach, readTuple, untagged } from "../input";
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
