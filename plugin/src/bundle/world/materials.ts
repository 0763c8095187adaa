import { fail } from "../runtime/failure";
import { readEnumItem } from "../values/enums";
import { didYouMean } from "../values/near-names";

export const SOLID_MATERIALS = (
  "Asphalt Basalt Brick Cobblestone Concrete CrackedLava Glacier Grass Ground Ice LeafyGrass Limestone Mud Pavement " +
  "Rock Salt Sand Sandstone Slate Snow WoodPlanks"
).split(" ");

export function terrainMaterial(name: string, allowed = [...SOLID_MATERIALS, "Water", "Air"]): Enum.Material {
  const material = readEnumItem<Enum.Material>(Enum.Material, name);
  if (material !== undefined && allowed.includes(material.Name)) return material;
  const hint = didYouMean(name, allowed) ?? `Use one of ${allowed.join(", ")}.`;
  return fail("bad_input", `"${name}" is not a terrain material that can be used here`, hint);
}
