import type { Rect, Vector2 } from "../../core/values.js";
import { DESKTOP_SCREEN, type Screen, screenArea } from "../../scene/gui/index.js";

/** Every world of this thread shows on the same one. The device emulator changes its size. */
export const SCREEN: Screen & { size: Vector2 } = { ...DESKTOP_SCREEN };

/** Below the top bar. AbsolutePosition and InputObject.Position count from its corner. */
const GUI_AREA: Rect = screenArea(SCREEN, "CoreUISafeInsets");

export const TOP_INSET: number = GUI_AREA[1];

export function toGuiPoint([x, y]: Vector2): Vector2 {
  return [x - GUI_AREA[0], y - GUI_AREA[1]];
}

export function toViewportPoint([x, y]: Vector2): Vector2 {
  return [x + GUI_AREA[0], y + GUI_AREA[1]];
}
