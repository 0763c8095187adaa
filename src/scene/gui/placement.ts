import type { Vector2 } from "../../core/values.js";
import type { Element } from "./element.js";
import { type Axis, perAxis } from "./geometry.js";
import { type GuiNode, itemOf } from "./node.js";

/** The room in a parent, inside its padding and before its UIScale. */
export interface Space {
  /** What scales refer to. */
  readonly size: Vector2;
  /** How far content may reach before it wraps or shrinks: more than `size` where the parent grows with it. */
  readonly limit: Vector2;
}

/** Lengths that a layout dictates. */
export type Forced = readonly [number | undefined, number | undefined];

/** Gives an element's size before its own UIScale. */
export type Measure = (element: Element, space: Space, forced?: Forced) => Vector2;

export interface Slot {
  readonly element: Element;
  readonly position: Vector2;
  /** Before the element's own UIScale. */
  readonly size: Vector2;
  /** Set where the element's Position and Rotation count. */
  readonly isFree?: boolean;
  /** For a row of a table: its cells, which the table has placed. */
  readonly cells?: readonly Slot[];
}

export interface Placement {
  readonly slots: Slot[];
  readonly contentSize: Vector2;
  readonly grid?: { readonly cellSize: Vector2; readonly cellCount: Vector2 };
}

export interface LayoutRequest {
  readonly layout: GuiNode;
  /** In layout order. */
  readonly items: readonly Element[];
  readonly space: Space;
  readonly measure: Measure;
}

const SHARES: Readonly<Record<string, number>> = { Center: 0.5, Right: 1, Bottom: 1, End: 1 };

/** The share of the spare room that goes before something with that alignment. */
export function shareBefore(alignment: string): number {
  return SHARES[alignment] ?? 0;
}

export function alignmentOf(layout: GuiNode): Vector2 {
  return [shareBefore(itemOf(layout, "HorizontalAlignment")), shareBefore(itemOf(layout, "VerticalAlignment"))];
}

/** Where a block of that size begins under the layout's alignment. */
export function alignedStart(layout: GuiNode, space: Space, size: Vector2): Vector2 {
  const alignment = alignmentOf(layout);
  return perAxis((axis) => (space.size[axis] - size[axis]) * alignment[axis]);
}

export function fillAxisOf(layout: GuiNode): Axis {
  return itemOf(layout, "FillDirection") === "Horizontal" ? 0 : 1;
}

/** The room that an element of that size takes in its parent. */
export function footprint({ scale }: Element, size: Vector2): Vector2 {
  return [size[0] * scale, size[1] * scale];
}
