import type { PluginCalls } from "../../../generated/calls";
import { pathOf } from "../../addresses/write";
import { locateAll } from "../../copying/locator";
import { deserialize } from "../../copying/serialization";
import { handler } from "../../runtime/handler";
import type { Journal } from "../../runtime/journal";
import { Tags } from "../../runtime/tags";
import { readableText } from "../../values/text";

type Patch = PluginCalls["place_patch"]["input"];

function copyTags(instance: Instance, donor: Instance, journal: Journal): void {
  for (const tag of Tags.GetTags(instance)) if (!Tags.HasTag(donor, tag)) journal.removeTag(instance, tag);
  for (const tag of Tags.GetTags(donor)) journal.addTag(instance, tag);
}

function replaceVoxels(terrain: Terrain, voxels: TerrainRegion, journal: Journal): void {
  const before = terrain.CopyRegion(terrain.MaxExtents);
  const fill = (region: TerrainRegion): void => {
    terrain.Clear();
    terrain.PasteRegion(region, terrain.MaxExtents.Min, false);
  };
  journal.change(
    () => fill(voxels),
    () => fill(before),
  );
}

function copyTerrain(terrain: Terrain, carrier: Instance, journal: Journal): void {
  const voxels = carrier.FindFirstChildOfClass("TerrainRegion");
  if (voxels !== undefined) replaceVoxels(terrain, voxels, journal);
  for (const [name, color] of carrier.FindFirstChild("colors")?.GetAttributes() ?? new Map<string, Color3>()) {
    const material = Enum.Material[name as "Grass"];
    const before = terrain.GetMaterialColor(material);
    if (before === color) continue;
    journal.change(
      () => terrain.SetMaterialColor(material, color as Color3),
      () => terrain.SetMaterialColor(material, before),
    );
  }
}

/** The donor is a carrier, laid out as in `copying/manifest.ts`. Returns the properties that Studio would not set. */
function copyFixed(instance: Instance, carrier: Instance, journal: Journal): string[] {
  const refused: string[] = [];
  for (const [name, value] of carrier.FindFirstChild("properties")?.GetAttributes() ?? new Map<string, unknown>()) {
    const [wasSet] = pcall(() => journal.setProperty(instance, name, value));
    if (!wasSet) refused.push(`${readableText(pathOf(instance))}.${name}`);
  }
  if (instance.IsA("Terrain")) copyTerrain(instance, carrier, journal);
  return refused;
}

function copyChanges(change: Patch["changes"][number], instance: Instance, donor: Instance, journal: Journal): void {
  const values = donor as unknown as Record<string, unknown>;
  for (const name of change.properties) journal.setProperty(instance, name, values[name]);
  for (const name of change.attributes) journal.setAttribute(instance, name, donor.GetAttribute(name));
  if (change.tags) copyTags(instance, donor, journal);
}

export default handler("place_patch", (patch, call) => {
  const { journal } = call;
  const [payload] = deserialize(patch.data);
  const at = locateAll(patch.locations, payload, call);
  const refused: string[] = [];
  journal.prepare();

  for (const { instance, parent } of patch.placements) {
    call.pace();
    // A new instance enters from nowhere, as Undo and a rollback expect.
    if (at[instance].IsDescendantOf(payload)) at[instance].Parent = undefined;
    journal.setParent(at[instance], at[parent]);
  }
  for (const instance of patch.removals) {
    call.pace();
    journal.remove(at[instance]);
  }
  for (const change of patch.changes) {
    call.pace();
    copyChanges(change, at[change.instance], at[change.donor], journal);
    if (change.isFixed)
      for (const name of copyFixed(at[change.instance], at[change.donor], journal)) refused.push(name);
  }
  // Last, since a weld takes its offset from where its parts are when it is linked.
  for (const { instance, property, target } of patch.links) {
    call.pace();
    journal.setProperty(at[instance], property, target === undefined ? undefined : at[target]);
  }
  return refused;
});
