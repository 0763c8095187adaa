import type { Vector2 } from "../../core/values.js";
import { isA } from "../../reflection/index.js";
import { intersect } from "../gui/geometry.js";
import { type Box, drawOrder } from "../gui/index.js";

export interface VisibleText {
  /** Empty for a button that shows none. */
  text: string;
  name: string;
  class: string;
  /** The middle of what shows of its box, in viewport pixels. */
  x: number;
  y: number;
}

const MOST_COVERS = 200;

/** In reading order. `collectors` run from the back to the front. */
export function visibleTexts(collectors: readonly Box[], viewport: Vector2): VisibleText[] {
  const found: VisibleText[] = [];
  const covers: Box[] = [];
  for (const box of collectors.flatMap((collector) => drawOrder(collector)).reverse()) {
    const { node, element } = box;
    const [left, top, right, bottom] = intersect(intersect(box.rect, box.clip), [0, 0, ...viewport]);
    const center: Vector2 = [(left + right) / 2, (top + bottom) / 2];
    // A label of no size still shows its text.
    const isOnScreen = box.size.includes(0) ? left <= right && top <= bottom : left < right && top < bottom;
    if (!isOnScreen || covers.some((cover) => cover.contains(center))) continue;
    const text = element.text && node.get<number>("TextTransparency") < 1 ? element.text.text.trim() : "";
    if (text !== "" || isA(node.className, "GuiButton")) {
      found.push({
        text,
        name: element.name,
        class: node.className,
        x: Math.round(center[0]),
        y: Math.round(center[1]),
      });
    }
    if (
      node.get<number>("BackgroundTransparency") <= 0 &&
      !element.modifier("UIGradient") &&
      covers.length < MOST_COVERS
    )
      covers.push(box);
  }
  return found.sort((a, b) => a.y - b.y || a.x - b.x);
}
