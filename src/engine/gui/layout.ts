import type { Rect, UDim2, Vector2 } from "../../core/values.js";
import {
  areaOfScreenGui,
  type Box,
  boxesAt,
  Elements,
  itemOf,
  layOutAlone,
  layOutGui,
  screenGuisIn,
} from "../../scene/gui/index.js";
import type { Change } from "../instances/changes.js";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import type { World } from "../world.js";
import { adorneeOf, alongFace } from "./faces.js";
import { SCREEN } from "./screen.js";

/** What fades and highlights change in every frame. */
const WITHOUT_EFFECT_ON_LAYOUT = /Color|Transparency|Image/;

/** A dock widget has no window here. */
const WIDGET_SIZE: Vector2 = [300, 400];

function surfaceSize(gui: Instance): Vector2 {
  const part = adorneeOf(gui);
  if (!part?.isA("BasePart") || itemOf(gui, "SizingMode", "SurfaceGuiSizingMode") === "FixedSize")
    return gui.get("CanvasSize");
  const [width, height] = alongFace(gui, part.get("Size"));
  const density = gui.get<number>("PixelsPerStud");
  return [Math.abs(width) * density, Math.abs(height) * density];
}

/** A billboard's scale is in studs, so its pixels depend on the camera. This is the density from 10 studs away. */
const BILLBOARD_PIXELS_PER_STUD = 50;

function areaOf(collector: Instance): Rect {
  if (collector.isA("ScreenGui")) return areaOfScreenGui(collector, SCREEN);
  if (collector.isA("SurfaceGui")) return [0, 0, ...surfaceSize(collector)];
  if (!collector.isA("BillboardGui")) return [0, 0, ...WIDGET_SIZE];
  const [xScale, xOffset, yScale, yOffset] = collector.get<UDim2>("Size");
  return [0, 0, xScale * BILLBOARD_PIXELS_PER_STUD + xOffset, yScale * BILLBOARD_PIXELS_PER_STUD + yOffset];
}

/** The GuiObject or LayerCollector that lays the instance out, looking through Folders. */
export function guiParentOf(instance: Instance): Instance | undefined {
  let { parent } = instance;
  while (parent?.className === "Folder") parent = parent.parent;
  return parent?.isA("GuiBase2d") ? parent : undefined;
}

/** The layout of a world's GUIs, worked out when it is read and dropped where something is edited. */
class GuiLayout {
  readonly elements = new Elements();
  /** Counts the edits that may have moved something. */
  version = 0;
  readonly #roots = new WeakMap<Instance, { box: Box; area?: string }>();
  readonly #screenGuis = new Map<Instance, Instance[]>();

  constructor(world: World) {
    world.changeObservers.push((change) => this.#follow(change));
  }

  boxOf(gui: Instance): Box {
    const parent = gui.isA("GuiObject") ? guiParentOf(gui) : undefined;
    if (parent) return this.boxOf(parent).children.get(gui) as Box;
    const area = gui.isA("GuiObject") ? undefined : areaOf(gui);
    let root = this.#roots.get(gui);
    if (root === undefined || root.area !== area?.join()) {
      root = { box: area ? layOutGui(gui, area, this.elements) : layOutAlone(gui, this.elements), area: area?.join() };
      this.#roots.set(gui, root);
    }
    return root.box;
  }

  /** The GuiObjects of a container's ScreenGuis under a viewport pixel, from the front to the back. */
  objectsAt(container: Instance, point: Vector2): Instance[] {
    const guis = this.#screenGuis.get(container) ?? screenGuisIn(container);
    this.#screenGuis.set(container, guis);
    return boxesAt(
      guis.map((gui) => this.boxOf(gui)),
      point,
    ).map((box) => box.node as Instance);
  }

  /** For what layout reads that is no edit, such as the current page. */
  forget(instance: Instance | undefined): void {
    this.version++;
    for (let each = instance; each !== undefined; each = each.parent) {
      this.elements.forget(each);
      this.#roots.delete(each);
    }
  }

  #follow({ instance, kind, name, before }: Change): void {
    if (kind === "parent" || instance.isA("ScreenGui")) this.#screenGuis.clear();
    if (!(instance.isA("GuiBase2d") || instance.isA("UIBase") || instance.className === "Folder")) return;
    if (kind === "attribute" || kind === "tag" || WITHOUT_EFFECT_ON_LAYOUT.test(name)) return;
    if (kind === "parent") {
      this.forget(before as Instance | undefined);
      this.#roots.delete(instance);
    }
    this.forget(kind === "parent" ? instance.parent : instance);
  }
}

export const layoutOf: (world: World) => GuiLayout = attached((world: World) => new GuiLayout(world));

export function boxOf(gui: Instance): Box {
  return layoutOf(gui.world).boxOf(gui);
}

/** The LayerCollector that shows it, if any. */
export function collectorOf(gui: Instance): Instance | undefined {
  let top: Instance | undefined = gui;
  while (top?.isA("GuiObject")) top = guiParentOf(top);
  return top;
}
