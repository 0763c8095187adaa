import { cframe } from "./cframe";
import type { Codec } from "./codec";
import { brickColor, color3 } from "./colors";
import { font } from "./font";
import { rect, udim, udim2 } from "./gui";
import { colorKeypoint, colorSequence, numberKeypoint, numberRange, numberSequence } from "./sequences";
import { axes, content, dateTime, faces, physicalProperties, tweenInfo } from "./settings";
import { ray, region3, region3int16, vector2, vector2int16, vector3, vector3int16 } from "./vectors";

const codecs: { [Name in keyof CheckableTypes]?: Codec<CheckableTypes[Name]> } = {
  Axes: axes,
  BrickColor: brickColor,
  CFrame: cframe,
  Color3: color3,
  ColorSequence: colorSequence,
  ColorSequenceKeypoint: colorKeypoint,
  Content: content,
  DateTime: dateTime,
  Faces: faces,
  Font: font,
  NumberRange: numberRange,
  NumberSequence: numberSequence,
  NumberSequenceKeypoint: numberKeypoint,
  PhysicalProperties: physicalProperties,
  Ray: ray,
  Rect: rect,
  Region3: region3,
  Region3int16: region3int16,
  TweenInfo: tweenInfo,
  UDim: udim,
  UDim2: udim2,
  Vector2: vector2,
  Vector2int16: vector2int16,
  Vector3: vector3,
  Vector3int16: vector3int16,
};

/** By the name that `typeof` gives. */
export const CODECS = codecs as unknown as ReadonlyMap<string, Codec>;
