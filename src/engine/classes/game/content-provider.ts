import { Instance } from "../../instances/instance.js";
import type { LuauFunction } from "../../luau-function.js";
import { attached, defineClass } from "../../registry.js";
import { enumItem, isString, type Value } from "../../values.js";

const fetchedBy = attached((_: Instance) => new Set<string>());

function assetsOf(item: Value): string[] {
  if (!(item instanceof Instance)) return isString(item) ? [String(item)] : [];
  return [item, ...item.descendants()].flatMap((each) =>
    ["Image", "Texture", "TextureID", "TextureId", "MeshId", "SoundId", "AnimationId"].flatMap((name) => {
      const asset = each.binding.member(name) && each.get<unknown>(name);
      return typeof asset === "string" && asset !== "" ? [asset] : [];
    }),
  );
}

/** Nothing is fetched, and everything counts as loaded. */
function preload(self: Instance, items: Value, callback?: LuauFunction): void {
  if (!Array.isArray(items)) throw new Error("Unable to cast to Array");
  for (const asset of new Set(items.flatMap(assetsOf))) {
    const status = enumItem("AssetFetchStatus", "Success");
    if (!fetchedBy(self).has(asset)) self.fire(`fetched ${asset}`, status);
    fetchedBy(self).add(asset);
    callback?.spawn(asset, status);
  }
}

defineClass("ContentProvider", {
  properties: { RequestQueueSize: { get: () => 0 }, BaseUrl: { get: () => "https://www.roblox.com/" } },
  methods: {
    PreloadAsync: preload,
    Preload: (self, asset: string) => preload(self, [asset]),
    GetAssetFetchStatus: (self, asset: string) => (fetchedBy(self).has(asset) ? "Success" : "None"),
    GetAssetFetchStatusChangedSignal: (self, asset: string) => self.signal(`fetched ${asset}`),
  },
});

for (const className of ["ImageLabel", "ImageButton"]) {
  defineClass(className, { properties: { IsLoaded: { follows: ["Image"], get: (self) => self.get("Image") !== "" } } });
}
