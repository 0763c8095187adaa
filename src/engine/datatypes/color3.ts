import { colorFromBytes, colorFromHsv, colorToBytes, colorToHsv } from "../../core/math/color.js";
import type { Color3 } from "../../core/values.js";
import { type Datatype, defineDatatype } from "./datatype.js";
import { components, formatNumbers, numberAt, numberOrZero, pushNumbers, toFloat32s } from "./numbers.js";
import { lerpMethod } from "./tuple-maths.js";

function fromHex(text: string): Color3 {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text)?.[1];
  if (digits === undefined) throw new Error("Unable to convert characters to hex value");
  const [r, g, b] = Buffer.from(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, "hex");
  return colorFromBytes([r, g, b]);
}

export const COLOR3: Datatype<Color3> = defineDatatype<Color3>({
  name: "Color3",
  constructors: {
    new: (vm) => [numberOrZero(vm, 0), numberOrZero(vm, 1), numberOrZero(vm, 2)],
    fromRGB: (vm) => colorFromBytes([numberOrZero(vm, 0), numberOrZero(vm, 1), numberOrZero(vm, 2)]),
    fromHSV: (vm) => colorFromHsv(numberAt(vm, 0), numberAt(vm, 1), numberAt(vm, 2)),
    fromHex: (vm) => fromHex(vm.readString(0)),
  },
  properties: components("R", "G", "B"),
  methods: {
    Lerp: lerpMethod(() => COLOR3),
    ToHSV: (vm, self) => pushNumbers(vm, colorToHsv(self)),
    ToHex: (vm, self) => vm.pushString(Buffer.from(colorToBytes(self)).toString("hex")),
  },
  staticMethods: { toHSV: "ToHSV" },
  oldSpellings: ["r", "g", "b", "lerp"],
  round: toFloat32s,
  format: (color) => formatNumbers(color, 6),
});
