import { expectEqual, expectError, type Probes } from "../../selftest/probe";
import { fromOrientation } from "../../values/codecs/cframe";
import { decodeValue } from "../../values/decode";
import { encodeValue } from "../../values/encode";
import { isText, parseJson, toJson } from "../../values/text";

export default identity<Probes>({
  "each datatype survives JSON": () => {
    const values: defined[] = [
      new Vector3(0.1, -2, math.huge),
      CFrame.Angles(0.1, 0.2, 0.3),
      Color3.fromRGB(163, 162, 165),
      new Color3(2, 0.3, 0),
      new BrickColor("Really red"),
      new UDim2(0.3, -4, 1, 8),
      new NumberSequence(0.1, 1),
      new ColorSequence(new Color3(1, 0, 0)),
      new PhysicalProperties(Enum.Material.Wood),
      Font.fromEnum(Enum.Font.SourceSansBold),
      new Faces(Enum.NormalId.Top),
      Content.fromUri("rbxassetid://1"),
      Enum.Material.Neon,
      string.char(0, 255),
    ];
    for (const value of values) expectEqual(decodeValue(parseJson(toJson(encodeValue(value)))), value, typeOf(value));
  },
  "angles in degrees turn as Orientation does": ({ scratch }) => {
    const part = new Instance("Part", scratch);
    part.Orientation = new Vector3(20, 50, -70);
    expectEqual(part.CFrame.FuzzyEq(fromOrientation(part.Position, [20, 50, -70]), 1e-4), true);
  },
  "an encoded surrogate does not pass as text": () => expectEqual(isText(string.char(0xed, 0xa0, 0x80)), false),
  "SetAttribute refuses a bad name and a table": ({ scratch }) => {
    expectError(() => scratch.SetAttribute("two words", true), "a name with a space");
    expectError(() => scratch.SetAttribute("List", [1] as unknown as string), "a table");
  },
});
