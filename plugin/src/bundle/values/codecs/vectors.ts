import { readComponents, readEach, readTuple, untagged } from "../input";
import { encodeFloats, isWhole } from "../numbers";
import type { Codec } from "./codec";

const XY = ["x", "y"];
const XYZ = ["x", "y", "z"];

function readInt16s(input: unknown, names: string[]): number[] | undefined {
  const parts = readComponents(untagged(input), names);
  return parts?.every((part) => isWhole(part, 16)) ? parts : undefined;
}

export const vector2: Codec<Vector2> = {
  form: "[x,y]",
  encode: (value) => encodeFloats(value.X, value.Y),
  decode: (input) => {
    const parts = readComponents(untagged(input), XY);
    return parts && new Vector2(parts[0], parts[1]);
  },
};

export const vector3: Codec<Vector3> = {
  form: "[x,y,z]",
  encode: (value) => encodeFloats(value.X, value.Y, value.Z),
  decode: (input) => {
    const parts = readComponents(untagged(input), XYZ);
    return parts && new Vector3(parts[0], parts[1], parts[2]);
  },
};

export const vector2int16: Codec<Vector2int16> = {
  form: "[x,y], whole numbers from -32768 to 32767",
  encode: (value) => [value.X, value.Y],
  decode: (input) => {
    const parts = readInt16s(input, XY);
    return parts && new Vector2int16(parts[0], parts[1]);
  },
};

export const vector3int16: Codec<Vector3int16> = {
  form: "[x,y,z], whole numbers from -32768 to 32767",
  encode: (value) => [value.X, value.Y, value.Z],
  decode: (input) => {
    const parts = readInt16s(input, XYZ);
    return parts && new Vector3int16(parts[0], parts[1], parts[2]);
  },
};

export const ray: Codec<Ray> = {
  form: '{"origin":[x,y,z],"direction":[x,y,z]}',
  encode: (value) => ({ origin: vector3.encode(value.Origin), direction: vector3.encode(value.Direction) }),
  decode: (input) => {
    const parts = readEach(readTuple(input, ["origin", "direction"]), vector3.decode);
    return parts && new Ray(parts[0], parts[1]);
  },
};

export const region3: Codec<Region3> = {
  form: '{"min":[x,y,z],"max":[x,y,z]}',
  encode: (value) => {
    const half = value.Size.div(2);
    const centre = value.CFrame.Position;
    return { min: vector3.encode(centre.sub(half)), max: vector3.encode(centre.add(half)) };
  },
  decode: (input) => {
    const corners = readEach(readTuple(input, ["min", "max"]), vector3.decode);
    return corners && new Region3(corners[0], corners[1]);
  },
};

export const region3int16: Codec<Region3int16> = {
  form: '{"min":[x,y,z],"max":[x,y,z]}, whole numbers',
  encode: (value) => ({ min: vector3int16.encode(value.Min), max: vector3int16.encode(value.Max) }),
  decode: (input) => {
    const corners = readEach(readTuple(input, ["min", "max"]), vector3int16.decode);
    return corners && new Region3int16(corners[0], corners[1]);
  },
};
