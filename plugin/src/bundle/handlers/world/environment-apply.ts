import { AddressWriter } from "../../addresses/write";
import { setAll } from "../../instances/apply";
import { sortedKeys } from "../../instances/changes";
import { Field, readFields } from "../../instances/fields";
import type { Values } from "../../instances/types";
import { fail } from "../../runtime/failure";
import { type Call, handler } from "../../runtime/handler";
import { Terrain } from "../../world/voxels";

interface Section {
  name: string;
  holder: Instance;
  /** Left out where the properties are the holder's own. */
  className?: keyof CreatableInstances;
  /** What a read shows. */
  shown: string;
}

const Lighting = game.GetService("Lighting");

// biome-ignore format: a table
const SECTIONS: Section[] = [
  { name: "lighting", holder: Lighting, shown: "ClockTime Brightness Ambient OutdoorAmbient ExposureCompensation GlobalShadows FogColor FogStart FogEnd" },
  { name: "atmosphere", holder: Lighting, className: "Atmosphere", shown: "Density Offset Haze Glare Color Decay" },
  { name: "sky", holder: Lighting, className: "Sky", shown: "SkyboxUp StarCount CelestialBodiesShown" },
  { name: "water", holder: Terrain, shown: "WaterColor WaterTransparency WaterReflectance WaterWaveSize WaterWaveSpeed" },
  { name: "clouds", holder: Terrain, className: "Clouds", shown: "Enabled Cover Density Color" },
  { name: "color_correction", holder: Lighting, className: "ColorCorrectionEffect", shown: "Enabled Brightness Contrast Saturation TintColor" },
  { name: "bloom", holder: Lighting, className: "BloomEffect", shown: "Enabled Intensity Size Threshold" },
  { name: "sun_rays", holder: Lighting, className: "SunRaysEffect", shown: "Enabled Intensity Spread" },
  { name: "depth_of_field", holder: Lighting, className: "DepthOfFieldEffect", shown: "Enabled FocusDistance InFocusRadius NearIntensity FarIntensity" },
  { name: "blur", holder: Lighting, className: "BlurEffect", shown: "Enabled Size" },
];

function instanceOf({ holder, className }: Section): Instance | undefined {
  return className === undefined ? holder : holder.FindFirstChildOfClass(className);
}

function ensure(section: Section, call: Call): Instance {
  const found = instanceOf(section);
  if (found) return found;
  const made = new Instance(section.className as "Sky");
  call.journal.add(made, section.holder);
  return made;
}

function withWaterPrefix(properties: Values): Values {
  const named: Values = {};
  for (const name of sortedKeys(properties))
    named[name.lower().sub(1, 5) === "water" ? name : `Water${name}`] = properties[name];
  return named;
}

function remove(name: string, call: Call): boolean {
  const removable = SECTIONS.filter((each) => each.className !== undefined);
  const section =
    removable.find((each) => each.name === name) ??
    fail("bad_input", `"${name}" cannot be removed`, `Use ${removable.map((each) => each.name).join(", ")}.`);
  const doomed = section.holder.GetChildren().filter((child) => child.ClassName === section.className);
  for (const instance of doomed) call.journal.remove(instance);
  return !doomed.isEmpty();
}

export default handler("environment_apply", (args, call) => {
  const isRead = args.changes.isEmpty() && args.remove.isEmpty();
  const removed = args.remove.filter((name) => remove(name, call));
  let setsFog = false;
  const sections = SECTIONS.mapFiltered((section) => {
    const changes = args.changes.filter((change) => change.section === section.name);
    const instance = changes.isEmpty() ? instanceOf(section) : ensure(section, call);
    if (instance === undefined || (changes.isEmpty() && !isRead)) return undefined;
    const names = new Set<string>();
    for (const { properties: given } of changes) {
      if (sortedKeys(given).isEmpty()) continue;
      const properties = section.name === "water" ? withWaterPrefix(given) : given;
      for (const name of sortedKeys(setAll([instance], { properties }, call).instances[0].properties)) names.add(name);
    }
    setsFog ||= names.has("FogEnd") || names.has("FogStart") || names.has("FogColor");
    const fields = (names.isEmpty() ? section.shown.split(" ") : [...names]).map((name) => new Field(name));
    return { section: section.name, properties: readFields(instance, fields, new AddressWriter()).properties };
  });
  const isFogHidden = setsFog && Lighting.FindFirstChildOfClass("Atmosphere") !== undefined;
  const note = isFogHidden
    ? 'Roblox ignores fog while there is an Atmosphere: pass remove: ["atmosphere"].'
    : undefined;
  return { sections, removed, note };
});
