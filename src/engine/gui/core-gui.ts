import { attached } from "../registry.js";
import type { World } from "../world.js";

/** The items of Enum.CoreGuiType that scripts have switched off. */
export const hiddenCoreGuis: (world: World) => Set<string> = attached((_: World) => new Set());
