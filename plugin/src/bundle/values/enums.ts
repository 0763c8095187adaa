import { untagged } from "./input";

const itemsByEnum = new Map<Enum, Map<string | number, EnumItem>>();

export function enumNamed(name: string): Enum | undefined {
  const [ok, found] = pcall(() => (Enum as unknown as Record<string, unknown>)[name]);
  return ok && typeIs(found, "Enum") ? found : undefined;
}

export function itemNames(enumType: Enum): string[] {
  return enumType.GetEnumItems().map((item) => item.Name);
}

function itemsOf(enumType: Enum): Map<string | number, EnumItem> {
  let items = itemsByEnum.get(enumType);
  if (items === undefined) {
    items = new Map();
    for (const item of enumType.GetEnumItems()) {
      items.set(item.Name, item);
      items.set(item.Name.lower(), item);
      items.set(item.Value, item);
    }
    itemsByEnum.set(enumType, items);
  }
  return items;
}

/** Takes `Neon`, `Material.Neon` or `Enum.Material.Neon` in any letter case, or the item's number. */
export function readEnumItem<Item extends EnumItem = EnumItem>(enumType: Enum, input: unknown): Item | undefined {
  const plain = untagged(input);
  const items = itemsOf(enumType) as Map<string | number, Item>;
  if (typeIs(plain, "number")) return items.get(plain);
  if (!typeIs(plain, "string")) return undefined;
  const [name] = plain
    .lower()
    .gsub("^enum%.", "")[0]
    .gsub(`^${tostring(enumType).lower()}%.`, "");
  return items.get(plain) ?? items.get(name);
}

/** Takes the full form, `Enum.Material.Neon`, which needs no type. */
export function readQualifiedEnumItem(input: unknown): EnumItem | undefined {
  if (!typeIs(input, "string")) return undefined;
  const [name] = input.match("^Enum%.([%w_]+)%.");
  const enumType = name === undefined ? undefined : enumNamed(name as string);
  return enumType && readEnumItem(enumType, input);
}
