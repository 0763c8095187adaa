import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { sharedPlace } from "../support/place.js";
import { luau, propertyOf, refusal, scene } from "./support.js";

const place = sharedPlace();

const luauNumber = (value: number) => (Number.isFinite(value) ? String(value) : value > 0 ? "math.huge" : "-math.huge");
const luauString = (bytes: Iterable<number>) =>
  `"${[...bytes].map((byte) => `\\${String(byte).padStart(3, "0")}`).join("")}"`;
const call = (name: string, ...args: fc.Arbitrary<unknown>[]) =>
  fc.tuple(...args).map((all) => `${name}(${all.join(", ")})`);
const between = (min: number, max: number) => fc.float({ min, max, noNaN: true }).map(luauNumber);
const several = (items: string[], name: string) => fc.subarray(items).map((chosen) => `${name}(${chosen.join(", ")})`);

const float = fc.oneof(
  fc.float({ noNaN: true }).map(luauNumber),
  fc.integer({ min: -9999, max: 9999 }).map((n) => String(n / 100)),
);
const modest = between(-4096, 4096);
const unit = between(0, 1);
const int16 = fc.integer({ min: -32768, max: 32767 });
const byte = fc.integer({ min: 0, max: 255 });
const degrees = fc.integer({ min: -12, max: 12 }).map((steps) => `math.rad(${steps * 15})`);
const vector3 = call("Vector3.new", float, float, float);
const color3 = fc.oneof(
  call("Color3.fromRGB", byte, byte, byte),
  call("Color3.new", unit, unit, unit),
  call("Color3.new", byte, byte, byte),
);
const text = fc.oneof(
  fc.string({ unit: "binary" }).map((value) => luauString(Buffer.from(value))),
  fc.uint8Array().map(luauString),
);

/** Luau for a value of each type, and a property that holds that type, where a creatable class has one. */
const TYPES: Record<string, [fc.Arbitrary<string>, string?]> = {
  string: [text, "StringValue.Value"],
  double: [fc.double({ noNaN: true }).map(luauNumber), "NumberValue.Value"],
  float: [float, "Part.Transparency"],
  int64: [fc.maxSafeInteger().map(String), "IntValue.Value"],
  Vector2: [call("Vector2.new", float, float), "ImageLabel.ImageRectOffset"],
  Vector3: [vector3, "Vector3Value.Value"],
  Vector2int16: [call("Vector2int16.new", int16, int16)],
  Vector3int16: [call("Vector3int16.new", int16, int16, int16)],
  CFrame: [
    fc
      .tuple(
        call("CFrame.new", modest, modest, modest),
        fc.oneof(
          fc.constant("CFrame.identity"),
          call("CFrame.fromOrientation", degrees, degrees, degrees),
          call("CFrame.Angles", modest, modest, modest),
        ),
      )
      .map((factors) => factors.join(" * ")),
    "CFrameValue.Value",
  ],
  Color3: [color3, "Color3Value.Value"],
  BrickColor: [
    call("BrickColor.new", fc.oneof(fc.integer({ min: 1, max: 365 }), fc.integer({ min: 1001, max: 1032 }))),
    "BrickColorValue.Value",
  ],
  UDim: [call("UDim.new", float, int16), "UIPadding.PaddingTop"],
  UDim2: [call("UDim2.new", float, int16, float, int16), "Frame.Size"],
  Rect: [call("Rect.new", modest, modest, modest, modest), "ImageLabel.SliceCenter"],
  NumberRange: [call("NumberRange.new", between(0, 1), between(1, 16)), "ParticleEmitter.Speed"],
  NumberSequence: [
    fc
      .tuple(modest, unit, unit)
      .map(
        ([a, b, c]) =>
          `NumberSequence.new({NumberSequenceKeypoint.new(0, ${a}), NumberSequenceKeypoint.new(0.3, ${b}, ${c}), NumberSequenceKeypoint.new(1, 0)})`,
      ),
    "UIGradient.Transparency",
  ],
  ColorSequence: [call("ColorSequence.new", color3, color3), "UIGradient.Color"],
  PhysicalProperties: [
    call("PhysicalProperties.new", between(0.5, 99), unit, unit, unit, unit),
    "Part.CustomPhysicalProperties",
  ],
  Font: [
    call(
      "Font.new",
      fc.constantFrom('"rbxasset://fonts/families/Arial.json"', '"rbxassetid://12187365364"'),
      fc.constantFrom("Enum.FontWeight.Bold", "Enum.FontWeight.Regular"),
      fc.constantFrom("Enum.FontStyle.Italic", "Enum.FontStyle.Normal"),
    ),
    "TextLabel.FontFace",
  ],
  TweenInfo: [
    call(
      "TweenInfo.new",
      unit,
      fc.constant("Enum.EasingStyle.Back, Enum.EasingDirection.In"),
      byte,
      fc.boolean(),
      unit,
    ),
  ],
  Axes: [several(["Enum.Axis.X", "Enum.Axis.Y", "Enum.Axis.Z"], "Axes.new"), "ArcHandles.Axes"],
  Faces: [
    several(
      ["Top", "Bottom", "Left", "Right", "Front", "Back"].map((face) => `Enum.NormalId.${face}`),
      "Faces.new",
    ),
    "Handles.Faces",
  ],
  Ray: [call("Ray.new", vector3, vector3), "RayValue.Value"],
  Region3: [call("Region3.new", call("-Vector3.new", byte, byte, byte), call("Vector3.new", byte, byte, byte))],
  Region3int16: [
    call(
      "Region3int16.new",
      call("Vector3int16.new", int16, int16, int16),
      call("Vector3int16.new", int16, int16, int16),
    ),
  ],
  Content: [fc.constantFrom("Content.none", 'Content.fromUri("rbxassetid://1818")'), "ImageLabel.ImageContent"],
  EnumItem: [fc.constantFrom("Enum.Material.Neon", "Enum.Material.WoodPlanks"), "Part.Material"],
  Instance: [fc.constantFrom("nil", "workspace", "workspace.Terrain"), "ObjectValue.Value"],
};

describe("what is printed is accepted back unchanged", () => {
  test.each(Object.entries(TYPES).filter(([, [, holder]]) => holder))(
    "a property of type %s",
    async (_, [expression, holder]) => {
      const [className, property] = (holder as string).split(".");
      const root = await scene(place, `new("${className}", "From") new("${className}", "To")`);
      const inLuau = root.replace("Workspace", "workspace");
      await fc.assert(
        fc.asyncProperty(expression, async (value) => {
          await luau(place, `${inLuau}.From.${property} = ${value}`);
          const { text } = await place.request("instance_get", { target: `${root}.From`, properties: [property] });
          const printed = JSON.parse(text.slice(text.indexOf("=") + 1));
          await place.instanceSet({ target: `${root}.To`, properties: { [property]: printed } });
          expect(await luau(place, `return ${inLuau}.From.${property} == ${inLuau}.To.${property}`), text).toBe(true);
        }),
        { seed: 1, numRuns: 10 },
      );
    },
  );

  test.each(Object.entries(TYPES))("a tagged %s", async (_, [expression]) => {
    await fc.assert(
      fc.asyncProperty(fc.array(expression, { minLength: 10, maxLength: 10 }), async (values) => {
        const list = `{${values.map((value) => `{value = ${value}}`).join(", ")}}`;
        const sent = await luau(place, `return ${list}`);
        const compare = `for i, item in ${list} do if item.value ~= args.sent[i].value then return i end end return "equal"`;
        expect(await luau(place, compare, { sent })).toBe("equal");
      }),
      { seed: 2, numRuns: 3 },
    );
  });

  test("everything that instance_get shows can be set again", async () => {
    const root = await scene(
      place,
      `
      local part = new("Part", "P", nil, {Size = Vector3.new(0.1, 2.7, 3), CFrame = CFrame.new(1, 2, 3) * CFrame.Angles(0, 0.5, 0), Color = Color3.new(1, 0.5, 0)})
      part:SetAttribute("Tint", Color3.new(0.25, 0.5, 1))
      part:SetAttribute("Big", math.huge)
      new("Part", "Q")`,
    );
    const { properties, attributes } = await place.instanceGet({ target: `${root}.P` });
    await place.instanceSet({ target: `${root}.Q`, properties, attributes });
    expect(await place.instanceGet({ target: `${root}.Q` })).toMatchObject({ properties, attributes });
    expect(properties?.Size).toEqual([0.1, 2.7, 3]);
  });
});

describe("what models send", () => {
  let root: string;
  beforeAll(async () => {
    root = await scene(
      place,
      `for _, class in {"Part", "Frame", "TextLabel", "Decal", "ParticleEmitter", "IntValue"} do new(class, class) end`,
    );
  });
  const set = (where: string, value: unknown) => {
    const [name, property] = where.split(".");
    return place.instanceSet({ target: `${root}.${name}`, properties: { [property]: value } });
  };

  test.each<[string, unknown, unknown]>([
    ["Part.Size", { x: 1, y: 2, z: 3 }, [1, 2, 3]],
    ["Part.Size", { X: "4", Y: "1e1", Z: 3 }, [4, 10, 3]],
    ["Part.Size", "2, 2.5, 1e2", [2, 2.5, 100]],
    ["Part.Size", "[5,6,7]", [5, 6, 7]],
    ["Part.Size", "Vector3.new(1, .5, 9)", [1, 0.5, 9]],
    ["Part.size", { __type: "Vector3", x: 4, y: 1, z: 2 }, [4, 1, 2]],
    ["Part.Anchored", "True", true],
    ["Part.anchored", "false", false],
    ["Part.Transparency", "0.3", 0.3],
    ["Part.Color", [255, 136, 0], "#ff8800"],
    ["Part.Color", [0, 0, 1], "#0000ff"],
    ["Part.Color", "#F80", "#ff8800"],
    ["Part.Color", "Color3.fromRGB(1, 1, 1)", "#010101"],
    ["Part.Color", "Really red", "#ff0000"],
    ["Part.BrickColor", "bright red", "Bright red"],
    ["Part.Material", "Enum.Material.Neon", "Neon"],
    ["Part.Material", "woodplanks", "WoodPlanks"],
    ["Part.Material", 256, "Plastic"],
    ["Part.CFrame", [1, 2, 3], [1, 2, 3]],
    ["Part.CFrame", { position: [0, 1, 0], rotation: [0, 90, 0] }, { position: [0, 1, 0], orientation: [0, 90, 0] }],
    ["Part.CFrame", { position: [0, 0, 0], lookAt: [-5, 0, 0] }, { position: [0, 0, 0], orientation: [0, 90, 0] }],
    ["Part.CustomPhysicalProperties", { density: 2, friction: 0.5, elasticity: 0 }, [2, 0.5, 0, 1, 1]],
    ["Part.CustomPhysicalProperties", null, { __type: "nil" }],
    [
      "Frame.Size",
      [
        [0.5, 0],
        [0, 40],
      ],
      [0.5, 0, 0, 40],
    ],
    ["Frame.Size", { X: { Scale: 1, Offset: -8 }, Y: { Scale: 0, Offset: 9 } }, [1, -8, 0, 9]],
    ["Frame.Size", "{0.25, 0}, {0, 40}", [0.25, 0, 0, 40]],
    ["Frame.Size", "UDim2.fromOffset(10, 20)", [0, 10, 0, 20]],
    ["TextLabel.Text", "[1,2,3]", "[1,2,3]"],
    ["TextLabel.Text", 100, "100"],
    ["TextLabel.Font", "Arcade", "Arcade"],
    ["TextLabel.FontFace", { family: "gotham", weight: "Bold" }, { family: "GothamSSm", weight: "Bold" }],
    ["TextLabel.FontFace", "Builder Mono", { family: "BuilderMono" }],
    ["TextLabel.FontFace", "rbxasset://fonts/families/New.json", { family: "rbxasset://fonts/families/New.json" }],
    ["TextLabel.FontFace", { family: "Arial", weight: 700 }, { family: "Arial", weight: "Bold" }],
    ["Decal.Texture", 1818, "rbxassetid://1818"],
    ["ParticleEmitter.Lifetime", 2, [2, 2]],
    [
      "ParticleEmitter.Size",
      [1, 0],
      [
        [0, 1],
        [1, 0],
      ],
    ],
    [
      "ParticleEmitter.Color",
      ["#ff0000", "#0000ff"],
      [
        [0, "#ff0000"],
        [1, "#0000ff"],
      ],
    ],
    [
      "ParticleEmitter.Color",
      [0, 1, 0],
      [
        [0, "#00ff00"],
        [1, "#00ff00"],
      ],
    ],
  ])("%s takes %j", async (where, sent, stored) => {
    const [row] = (await set(where, sent)).instances;
    expect(Object.values(row.properties ?? {})).toEqual([stored]);
    expect(row.asked).toBeUndefined();
  });

  test.each<[string, unknown, string]>([
    ["Part.Size", 3, "[x,y,z]"],
    ["Part.Size", [1, 2], "[x,y,z]"],
    ["Part.Size", [1, null, 2], "[x,y,z]"],
    ["Part.Size", { x: 1, y: 2, z: 3, w: 4 }, "[x,y,z]"],
    ["Part.Size", { __type: "Color3", value: [1, 1, 1] }, "Vector3"],
    ["Part.Size", "Vector3.new(1, 2, 3) * 2", "[x,y,z]"],
    ["Part.Anchored", "yes", "true or false"],
    ["Part.Anchored", null, "true or false"],
    ["Part.Color", [0.5, 128, 0], "#ff8800"],
    ["Part.BrickColor", "Brite red", "Bright red"],
    ["Part.Material", "Neno", "Neon"],
    ["Part.Material", "Enum.Font.Arial", "Enum.Material"],
    ["TextLabel.FontFace", { family: "Helvetica" }, "built-in family"],
    ["IntValue.Value", "9007199254740993", "exactly"],
    ["Part.Transparency", 1e39, "32-bit"],
    ["Part.Mass", 123, "read-only"],
    ["Frame.Size", [0.5, 0.5], "xScale"],
    ["Frame.Size", [0, 0.5, 0, 0.5], "whole pixels"],
    ["IntValue.Value", 1.5, "whole number"],
    [
      "ParticleEmitter.Size",
      [
        [0.2, 1],
        [1, 0],
      ],
      "times from 0 to 1",
    ],
  ])("%s refuses %j", async (where, sent, expected) => {
    const error = await refusal(set(where, sent));
    expect(error.code).toBe("bad_input");
    expect(`${error.message} ${error.hint}`).toContain(expected);
  });

  test("an attribute needs a type unless it has one, and null removes it", async () => {
    const target = `${root}.Part`;
    expect((await refusal(place.instanceSet({ target, attributes: { Goal: [1, 2, 3] } }))).hint).toContain("__type");
    await place.instanceSet({ target, attributes: { Goal: { __type: "Vector3", value: [1, 2, 3] } } });
    await place.instanceSet({ target, attributes: { Goal: [4, 5, 6] } });
    expect((await place.instanceGet({ target })).attributes).toEqual({ Goal: { __type: "Vector3", x: 4, y: 5, z: 6 } });
    await place.instanceSet({ target, attributes: { Goal: null } });
    expect((await place.instanceGet({ target })).attributes).toBeUndefined();
    expect((await refusal(place.instanceSet({ target, attributes: { "no spaces": 1 } }))).code).toBe("bad_input");
  });

  test("a value that Roblox clamps is reported with what was asked", async () => {
    const [row] = (await set("Part.Size", [9999, 1, 1])).instances;
    expect(row).toMatchObject({ properties: { Size: [2048, 1, 1] }, asked: { Size: [9999, 1, 1] } });
    expect(await propertyOf(place, `${root}.Part`, "Size.X")).toBe(2048);
  });
});

describe("whatever Luau returns", () => {
  test.each<[string, unknown]>([
    ["0/0", { __type: "number", value: "nan" }],
    ["-math.huge", { __type: "number", value: "-inf" }],
    ["-0", { __type: "number", value: "-0" }],
    ["2^53 + 2", 2 ** 53 + 2],
    ['"a\\0\\255"', { __type: "bytes", base64: "YQD/" }],
    ['buffer.fromstring("hi")', { __type: "buffer", base64: "aGk=" }],
    [
      "{[1] = 1, [3] = 3}",
      {
        __type: "table",
        entries: expect.arrayContaining([
          [1, 1],
          [3, 3],
        ]),
      },
    ],
    [
      "{1, x = 2}",
      {
        __type: "table",
        entries: [
          [1, 1],
          ["x", 2],
        ],
      },
    ],
    ['{__type = "Vector3"}', { __type: "table", entries: [["__type", "Vector3"]] }],
    ["(function() local t = {} t.self = t return t end)()", { self: { __type: "cycle", up: 1 } }],
    ["setmetatable({a = 1}, {__index = error, __iter = error, __len = error, __tostring = error})", { a: 1 }],
    ["print", { __type: "opaque", value: expect.stringContaining("function") }],
    ["workspace", { __type: "Instance", value: "Workspace", class: "Workspace" }],
  ])("%s", async (expression, expected) => {
    expect(await luau(place, `return ${expression}`)).toEqual(expected);
  });

  test("a table that is too deep, or unfolds without end, is cut and says so", async () => {
    const deep = await luau(place, "local t = {} for _ = 1, 5000 do t = {t} end return t");
    expect(JSON.stringify(deep)).toContain('"cut"');
    const wide = await luau(place, "local t = {} for _ = 1, 60 do t = {t, t} end return t");
    expect(JSON.stringify(wide)).toContain('"cut"');
  });
});
