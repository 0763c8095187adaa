import { readEnumItem } from "../enums";
import { readFields } from "../input";
import type { Codec } from "./codec";

const FAMILIES = "rbxasset://fonts/families/";
/** Those that ship with Roblox and that no item of Enum.Font stands for. */
const NEWER_FAMILIES = ["BuilderExtended", "BuilderMono", "Montserrat"];

let familiesByName: Map<string, string> | undefined;

function shortName(family: string): string | undefined {
  return family.match(`^${FAMILIES}([%w_]+)%.json$`)[0] as string | undefined;
}

/** Roblox takes any family and draws an unknown one in a fallback font, so only known names stand for a URI. */
function familyNamed(name: string): string | undefined {
  if (familiesByName === undefined) {
    familiesByName = new Map(NEWER_FAMILIES.map((newer) => [newer.lower(), `${FAMILIES}${newer}.json`]));
    for (const item of Enum.Font.GetEnumItems()) {
      if (item === Enum.Font.Unknown) continue;
      const { Family, Weight, Style } = Font.fromEnum(item);
      familiesByName.set((shortName(Family) ?? Family).lower(), Family);
      const isPlain = Weight === Enum.FontWeight.Regular && Style === Enum.FontStyle.Normal;
      if (isPlain && !familiesByName.has(item.Name.lower())) familiesByName.set(item.Name.lower(), Family);
    }
  }
  return familiesByName.get(name.lower().gsub(" ", "")[0]);
}

function readFamily(input: unknown): string | undefined {
  if (typeIs(input, "number")) return `rbxassetid://${"%d".format(input)}`;
  if (!typeIs(input, "string")) return undefined;
  return input === "" || input.find("://", 1, true)[0] !== undefined ? input : familyNamed(input);
}

export const font: Codec<Font> = {
  form: '{"family":"BuilderSans","weight":"Bold","style":"Italic"} with a built-in family or a URI, or an Enum.Font name',
  encode: ({ Family, Weight, Style }) => {
    const name = shortName(Family);
    return {
      family: name !== undefined && familyNamed(name) === Family ? name : Family,
      weight: Weight === Enum.FontWeight.Regular ? undefined : Weight.Name,
      style: Style === Enum.FontStyle.Normal ? undefined : Style.Name,
    };
  },
  decode: (input) => {
    const legacy = typeIs(input, "string") ? readEnumItem<Enum.Font>(Enum.Font, input) : undefined;
    if (legacy !== undefined) return Font.fromEnum(legacy);
    const fields = readFields(typeIs(input, "string") ? { family: input } : input, ["family", "weight", "style"]);
    const family = readFamily(fields?.get("family"));
    const weight = readEnumItem<Enum.FontWeight>(Enum.FontWeight, fields?.get("weight") ?? "Regular");
    const style = readEnumItem<Enum.FontStyle>(Enum.FontStyle, fields?.get("style") ?? "Normal");
    return family !== undefined && weight && style ? new Font(family, weight, style) : undefined;
  },
};
