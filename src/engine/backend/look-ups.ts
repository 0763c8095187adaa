import type { Dictionary } from "../values.js";
import type { World } from "../world.js";
import { backendOf } from "./backend.js";
import { fromPlain } from "./json-values.js";

/** What has been seeded about an id on Roblox's site, over `usual`. The engine invents no name or price. */
export function infoAbout(world: World, what: string, id: number, usual: Dictionary): Dictionary {
  const info = backendOf(world).fact("info", id);
  if (info === undefined) {
    throw new Error(
      `Nothing is known of ${what} ${id}: a headless place has no network. Seed its "info" with play_data.`,
    );
  }
  return { ...usual, ...(fromPlain(world, info) as Dictionary) };
}
