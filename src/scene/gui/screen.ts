import type { Rect, Vector2 } from "../../core/values.js";
import { isA } from "../../reflection/index.js";
import { type Box, layOutGui } from "./box.js";
import { type GuiNode, itemOf } from "./node.js";

export interface Screen {
  readonly size: Vector2;
  /** What notches and rounded corners take: left, top, right and bottom. */
  readonly deviceInsets: Rect;
}

export const DESKTOP_SCREEN: Screen = { size: [1280, 720], deviceInsets: [0, 0, 0, 0] };

const TOP_BAR_HEIGHT = 58;
/** What Roblox's own buttons take of the top bar. */
const TOP_BAR_BUTTONS_WIDTH = 164;

/** In viewport pixels, for an item of Enum.ScreenInsets. */
export function screenArea({ size, deviceInsets: [left, top, right, bottom] }: Screen, insets: string): Rect {
  if (insets === "None") return [0, 0, size[0], size[1]];
  if (insets === "TopbarSafeInsets") return [left + TOP_BAR_BUTTONS_WIDTH, top, size[0] - right, top + TOP_BAR_HEIGHT];
  return [left, top + (insets === "CoreUISafeInsets" ? TOP_BAR_HEIGHT : 0), size[0] - right, size[1] - bottom];
}

export function areaOfScreenGui(gui: GuiNode, screen: Screen): Rect {
  return screenArea(screen, itemOf(gui, "ScreenInsets"));
}

/** The enabled ScreenGuis anywhere under a container such as PlayerGui, from the back to the front. */
export function screenGuisIn<Node extends GuiNode>(container: Node): Node[] {
  const found: Node[] = [];
  const visit = (node: GuiNode): void => {
    if (isA(node.className, "ScreenGui") && node.get("Enabled")) found.push(node as Node);
    node.children().forEach(visit);
  };
  visit(container);
  return found.sort((a, b) => a.get<number>("DisplayOrder") - b.get<number>("DisplayOrder"));
}

export function layOutScreen(container: GuiNode, screen: Screen): Box[] {
  return screenGuisIn(container).map((gui) => layOutGui(gui, areaOfScreenGui(gui, screen)));
}

function byZIndex(a: Box, b: Box): number {
  return a.element.zIndex - b.element.zIndex;
}

const drawOrders = new WeakMap<Box, readonly Box[]>();

/** The visible GuiObjects of a laid-out LayerCollector, from the back to the front. */
export function drawOrder(collector: Box): readonly Box[] {
  const known = drawOrders.get(collector);
  if (known) return known;
  const isGlobal = itemOf(collector.node, "ZIndexBehavior") === "Global";
  const order: Box[] = [];
  const visit = (box: Box): void => {
    const shown = [...box.children.values()].filter((child) => child.isShown);
    for (const child of isGlobal ? shown : shown.sort(byZIndex)) {
      order.push(child);
      visit(child);
    }
  };
  visit(collector);
  drawOrders.set(collector, isGlobal ? order.sort(byZIndex) : order);
  return order;
}

/** What lies under a point, from the front to the back. */
export function boxesAt(collectors: readonly Box[], point: Vector2): Box[] {
  return collectors.flatMap((collector) => drawOrder(collector).filter((box) => box.contains(point))).reverse();
}
