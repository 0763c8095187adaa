import { readEnumItem } from "../enums";
import { readBoolean, readEach, readFields, readNumberList } from "../input";
import { encodeFloat, encodeFloats, isWhole, readNumber } from "../numbers";
import type { Codec } from "./codec";

const PHYSICAL_FIELDS = [
  "density",
  "friction",
  "elasticity",
  "frictionweight",
  "elasticityweight",
  "acousticabsorption",
];

// The typings lack the sixth component.
type AcousticProperties = PhysicalProperties & { AcousticAbsorption: number };
const newPhysicalProperties = (
  PhysicalProperties as unknown as Record<string, (...parts: number[]) => PhysicalProperties>
).new;

export const physicalProperties: Codec<PhysicalProperties> = {
  form: "[density,friction,elasticity], optionally with frictionWeight,elasticityWeight,acousticAbsorption; a material; or null",
  encode: (value) => {
    const parts = encodeFloats(
      value.Density,
      value.Friction,
      value.Elasticity,
      value.FrictionWeight,
      value.ElasticityWeight,
    );
    const absorption = (value as AcousticProperties).AcousticAbsorption;
    if (absorption !== 1) parts.push(encodeFloat(absorption));
    return parts;
  },
  decode: (input) => {
    const material = typeIs(input, "string") ? readEnumItem<Enum.Material>(Enum.Material, input) : undefined;
    if (material !== undefined) return new PhysicalProperties(material);
    const fields = readFields(input, PHYSICAL_FIELDS);
    const named = fields && PHYSICAL_FIELDS.map((name, index) => fields.get(name) ?? (index < 3 ? "missing" : 1));
    const parts = readNumberList(named ?? input);
    return parts !== undefined && [3, 5, 6].includes(parts.size()) ? newPhysicalProperties(...parts) : undefined;
  },
};

export const tweenInfo: Codec<TweenInfo> = {
  form: '{"time":1,"easingStyle":"Quad","easingDirection":"Out","repeatCount":0,"reverses":false,"delayTime":0}',
  encode: (value) => ({
    time: encodeFloat(value.Time),
    easingStyle: value.EasingStyle.Name,
    easingDirection: value.EasingDirection.Name,
    repeatCount: value.RepeatCount,
    reverses: value.Reverses,
    delayTime: encodeFloat(value.DelayTime),
  }),
  decode: (input) => {
    const fields = readFields(input, [
      "time",
      "easingstyle",
      "easingdirection",
      "repeatcount",
      "reverses",
      "delaytime",
    ]);
    if (fields === undefined) return undefined;
    const time = readNumber(fields.get("time") ?? 1);
    const style = readEnumItem<Enum.EasingStyle>(Enum.EasingStyle, fields.get("easingstyle") ?? "Quad");
    const direction = readEnumItem<Enum.EasingDirection>(Enum.EasingDirection, fields.get("easingdirection") ?? "Out");
    const repeats = readNumber(fields.get("repeatcount") ?? 0);
    const reverses = readBoolean(fields.get("reverses") ?? false);
    const delay = readNumber(fields.get("delaytime") ?? 0);
    if (time === undefined || !style || !direction || reverses === undefined || delay === undefined) return undefined;
    if (repeats === undefined || !isWhole(repeats, 32)) return undefined;
    return new TweenInfo(time, style, direction, repeats, reverses, delay);
  },
};

const AXES = ["X", "Y", "Z"] as const;
const FACES = ["Right", "Top", "Back", "Left", "Bottom", "Front"] as const;

export const axes: Codec<Axes> = {
  form: 'a list such as ["X","Z"]',
  encode: (value) => AXES.filter((axis) => value[axis]),
  decode: (input) => {
    const items = readEach(input, (item) => readEnumItem<Enum.Axis>(Enum.Axis, item));
    return items && new Axes(...items);
  },
};

export const faces: Codec<Faces> = {
  form: 'a list such as ["Top","Front"]',
  encode: (value) => FACES.filter((face) => value[face]),
  decode: (input) => {
    const items = readEach(input, (item) => readEnumItem<Enum.NormalId>(Enum.NormalId, item));
    return items && new Faces(...items);
  },
};

/** An asset's URI. A bare id can only mean an uploaded asset. */
export function readUri(input: unknown): string | undefined {
  if (typeIs(input, "number"))
    return isWhole(input, 54) && input > 0 ? `rbxassetid://${"%d".format(input)}` : undefined;
  return typeIs(input, "string") ? input : undefined;
}

export const content: Codec<Content> = {
  form: 'a URI such as "rbxassetid://123", an asset id, or "" for none',
  encode: (value) =>
    value.SourceType === Enum.ContentSourceType.None ? "" : (value.Uri ?? { __type: "opaque", value: "Content" }),
  decode: (input) => {
    const uri = readUri(input);
    return uri === undefined ? undefined : uri === "" ? Content.none : Content.fromUri(uri);
  },
};

export const dateTime: Codec<DateTime> = {
  form: "milliseconds since 1970, or an ISO 8601 date",
  encode: (value) => value.UnixTimestampMillis,
  decode: (input) => {
    if (typeIs(input, "string")) return DateTime.fromIsoDate(input);
    return typeIs(input, "number") ? DateTime.fromUnixTimestampMillis(input) : undefined;
  },
};
