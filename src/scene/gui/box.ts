import type { Rect, Vector2 } from "../../core/values.js";
import { type Arrangement, arrange } from "./arrange.js";
import { type Element, Elements } from "./element.js";
import { intersect, isInside, perAxis, rotateAbout } from "./geometry.js";
import type { GuiNode } from "./node.js";
import type { Placement, Slot } from "./placement.js";
import { type Canvas, canvasOf } from "./scrolling.js";
import { layOutText, type TextLayout } from "./text.js";

const UNCLIPPED: Rect = [-Infinity, -Infinity, Infinity, Infinity];

interface Frame {
  readonly position: Vector2;
  readonly scale: number;
  readonly rotation: number;
  readonly clip: Rect;
}

interface Inside {
  readonly arrangement: Arrangement;
  readonly canvas?: Canvas;
  readonly children: ReadonlyMap<GuiNode, Box>;
}

/** Where a GuiObject or LayerCollector is, in the pixels of the area that was laid out. Its inside is found on first use. */
export class Box {
  /** The top left corner before rotation, which is about the centre. */
  readonly position: Vector2;
  readonly size: Vector2;
  /** In degrees, with that of its ancestors. */
  readonly rotation: number;
  /** Of every UIScale down to its own. The lengths in `text`, `canvas` and `placementOf` are before it. */
  readonly scale: number;
  /** What its ancestors let be seen. */
  readonly clip: Rect;
  readonly element: Element;
  /** Whether it and all its ancestors are visible. */
  readonly isShown: boolean;
  readonly #slot: Slot;
  #inside: Inside | undefined;
  #text: TextLayout | undefined;

  constructor(
    slot: Slot,
    frame: Frame,
    readonly parent?: Box,
  ) {
    this.#slot = slot;
    this.element = slot.element;
    this.position = frame.position;
    this.scale = frame.scale;
    this.rotation = frame.rotation;
    this.clip = frame.clip;
    this.size = [slot.size[0] * frame.scale, slot.size[1] * frame.scale];
    this.isShown = slot.element.isVisible && (parent?.isShown ?? true);
  }

  get node(): GuiNode {
    return this.element.node;
  }

  get center(): Vector2 {
    return perAxis((axis) => this.position[axis] + this.size[axis] / 2);
  }

  /** Before rotation. */
  get rect(): Rect {
    const [[x, y], [width, height]] = [this.position, this.size];
    return [Math.min(x, x + width), Math.min(y, y + height), Math.max(x, x + width), Math.max(y, y + height)];
  }

  /** The rectangle inside its padding, where its text goes. */
  get contentRect(): Rect {
    const padding = this.element.padding(this.#slot.size);
    return this.rect.map((edge, side) => edge + padding[side] * this.scale * (side < 2 ? 1 : -1)) as unknown as Rect;
  }

  /** In the order of the tree. */
  get children(): ReadonlyMap<GuiNode, Box> {
    return this.#laidOut().children;
  }

  get canvas(): Canvas | undefined {
    return this.#laidOut().canvas;
  }

  get text(): TextLayout | undefined {
    const { text } = this.element;
    if (text === undefined || this.#text !== undefined) return this.#text;
    const { size } = this.#slot;
    const padding = this.element.padding(size);
    this.#text = layOutText(
      text,
      perAxis((axis) => Math.abs(size[axis]) - padding[axis] - padding[axis + 2]),
    );
    return this.#text;
  }

  /** What one of its layouts did; undefined for a layout that another has displaced. */
  placementOf(layout: GuiNode): Placement | undefined {
    return this.#laidOut().arrangement.placements.get(layout);
  }

  contains(point: Vector2): boolean {
    return isInside(point, this.clip) && isInside(rotateAbout(point, this.center, -this.rotation), this.rect);
  }

  #laidOut(): Inside {
    if (this.#inside) return this.#inside;
    const { element, parent } = this;
    const { size, cells = [] } = this.#slot;
    const isScrolling = parent !== undefined && element.node.className === "ScrollingFrame";
    const canvas = isScrolling
      ? canvasOf(element, size, parent.#laidOut().arrangement.space.size, this.scale)
      : undefined;
    const arrangement = canvas?.arrangement ?? arrange(element, size);
    const origin = perAxis((axis) => arrangement.origin[axis] + (canvas?.origin[axis] ?? 0));
    const slots = new Map([...arrangement.slots, ...cells].map((slot) => [slot.element, slot]));
    const children = new Map(
      element.children.map((child) => [child.node, this.#place(slots.get(child) as Slot, origin)]),
    );
    this.#inside = { arrangement, canvas, children };
    return this.#inside;
  }

  #place(slot: Slot, origin: Vector2): Box {
    const scale = this.scale * slot.element.scale;
    const half = perAxis((axis) => (slot.size[axis] * scale) / 2);
    const upright = perAxis(
      (axis) => this.position[axis] + (origin[axis] + slot.position[axis]) * this.scale + half[axis],
    );
    const center = rotateAbout(upright, this.center, this.rotation);
    const rotation = this.rotation + (slot.isFree ? slot.element.rotation : 0);
    // Roblox does not clip what is rotated.
    const clip =
      rotation !== 0
        ? UNCLIPPED
        : this.element.clips && this.rotation === 0
          ? intersect(this.clip, this.rect)
          : this.clip;
    return new Box(slot, { position: perAxis((axis) => center[axis] - half[axis]), scale, rotation, clip }, this);
  }
}

/** Lays out a LayerCollector that fills `area`. Its UIScale scales the offsets in it, and not the area. */
export function layOutGui(collector: GuiNode, area: Rect, elements: Elements = new Elements()): Box {
  const element = elements.of(collector);
  const scale = element.scale || 1;
  const size = perAxis((axis) => (area[axis + 2] - area[axis]) / scale);
  const position: Vector2 = [area[0], area[1]];
  return new Box({ element, position, size }, { position, scale, rotation: 0, clip: UNCLIPPED });
}

/** Lays out a GuiObject that no LayerCollector holds, as if its parent had no size. */
export function layOutAlone(object: GuiNode, elements: Elements): Box {
  const holder: GuiNode = {
    className: "Folder",
    get: <T>(name: string): T => (name === "Name" ? "" : true) as T,
    children: () => [object],
  };
  return layOutGui(holder, [0, 0, 0, 0], elements).children.get(object) as Box;
}
