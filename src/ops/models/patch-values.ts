import {
  type Attribute,
  type Color3,
  type InstanceId,
  isStringType,
  type StoredString,
  type StoredValue,
} from "../../core/values.js";
import { convertValue } from "../../dom/convert.js";
import type { InstanceChange, PropertyChange } from "../../dom/diff/index.js";
import type { Store } from "../../dom/store.js";
import { decodeMaterialColors } from "../../formats/terrain/materials.js";
import { getProperty, storedProperty } from "../../reflection/index.js";

/** `Terrain.MaxExtents`, in voxels. A region with these extents is pasted where it was copied from. */
const TERRAIN_EXTENT = 32_000;

const ATTRIBUTE_TYPES = [
  "Bool",
  "BrickColor",
  "Color3",
  "Vector2",
  "Vector3",
  "CFrame",
  "NumberRange",
  "UDim",
  "UDim2",
];

/** The property through which a plugin can set a stored one, if there is any. */
export function writableName(className: string, storedName: string): string | undefined {
  if (storedName === "WorldPivotData") return "WorldPivot";
  const property = getProperty(className, storedProperty(className, storedName)?.property ?? storedName);
  return property && !property.readOnly && property.writeSecurity !== "Roblox" ? property.name : undefined;
}

/** Whether a plugin can make this change to the instance. If not, the instance has to be replaced. */
export function canChangeInPlace(className: string, { properties, attributes, undecoded }: InstanceChange): boolean {
  const isSettable = ({ name, type, after }: PropertyChange): boolean =>
    after === undefined ||
    (writableName(className, name) !== undefined && (type !== "OptionalCFrame" || after !== null));
  return (
    undecoded.length === 0 && properties.every(isSettable) && !attributes.some(({ name }) => name.startsWith("RBX"))
  );
}

function asAttribute({ type, after }: PropertyChange): Attribute | undefined {
  const value = after as StoredValue;
  if (ATTRIBUTE_TYPES.includes(type)) return { type, value } as Attribute;
  const as = isStringType(type) ? "String" : type === "Color3uint8" ? "Color3" : "Float64";
  const converted = convertValue(value, type, as);
  return converted === undefined ? undefined : ({ type: as, value: converted } as Attribute);
}

function createNamed(store: Store, className: string, name: string, parent: InstanceId): InstanceId {
  const id = store.create(className, parent);
  store.setName(id, name);
  return id;
}

function addVoxels(store: Store, carrier: InstanceId, grid: StoredString): void {
  const region = createNamed(store, "TerrainRegion", "voxels", carrier);
  store.set(region, "SmoothGrid", grid, "BinaryString");
  store.set(region, "ExtentsMin", [-TERRAIN_EXTENT, -TERRAIN_EXTENT, -TERRAIN_EXTENT], "Vector3int16");
  store.set(region, "ExtentsMax", [TERRAIN_EXTENT, TERRAIN_EXTENT, TERRAIN_EXTENT], "Vector3int16");
}

function addMaterialColors(store: Store, carrier: InstanceId, blob: StoredString): void {
  const colors = createNamed(store, "Folder", "colors", carrier);
  for (const [name, color] of decodeMaterialColors(blob)) {
    store.setAttribute(colors, name, { type: "Color3", value: convertValue(color, "Color3uint8", "Color3") as Color3 });
  }
}

/**
 * Makes the donor for an instance that cannot be serialized, laid out as the plugin's `copying/manifest.ts` does.
 * `unsettable` lists the changes that it cannot carry.
 */
export function createCarrier(store: Store, change: InstanceChange): { carrier: InstanceId; unsettable: string[] } {
  const carrier = store.create("Folder");
  store.setName(carrier, store.name(change.after));
  for (const { name, after } of change.attributes) store.setAttribute(carrier, name, after);
  for (const tag of store.tags(change.after)) store.addTag(carrier, tag);

  const properties = createNamed(store, "Folder", "properties", carrier);
  const unsettable = [...change.undecoded];
  for (const property of change.properties) {
    if (property.after === undefined || property.type === "Ref") continue;
    const name = writableName(store.className(change.after), property.name);
    const attribute = asAttribute(property);
    if (property.name === "SmoothGrid") addVoxels(store, carrier, property.after as StoredString);
    else if (property.name === "MaterialColors") addMaterialColors(store, carrier, property.after as StoredString);
    else if (name !== undefined && attribute !== undefined) store.setAttribute(properties, name, attribute);
    else unsettable.push(property.name);
  }
  return { carrier, unsettable };
}
