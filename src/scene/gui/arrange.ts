import type { Vector2 } from "../../core/values.js";
import { placeGrid, placePages, placeTable } from "./cell-layouts.js";
import { constrain } from "./constraints.js";
import { type Element, inLayoutOrder } from "./element.js";
import { largest, perAxis, resolve2 } from "./geometry.js";
import { placeList } from "./list-layout.js";
import type { GuiNode } from "./node.js";
import { type Forced, footprint, type LayoutRequest, type Placement, type Slot, type Space } from "./placement.js";
import { layOutText } from "./text.js";

const LAYOUTS: Readonly<Record<string, (request: LayoutRequest) => Placement>> = {
  UIListLayout: placeList,
  UIGridLayout: placeGrid,
  UITableLayout: placeTable,
  UIPageLayout: placePages,
};

const MAX_REMEMBERED_SIZES = 16;

/** The children of an element, placed inside its padding. */
export interface Arrangement {
  readonly space: Space;
  readonly origin: Vector2;
  readonly slots: readonly Slot[];
  readonly placements: ReadonlyMap<GuiNode, Placement>;
  /** The size that holds the visible children and the padding. */
  readonly reach: Vector2;
}

function placeFreely(element: Element, space: Space): Slot {
  const size = measure(element, space);
  const point = resolve2(element.position, space.size);
  const position = perAxis((axis) => point[axis] - element.anchor[axis] * size[axis] * element.scale);
  return { element, size, position, isFree: true };
}

/** A child that is placed by scale moves as its parent grows, so it needs at least its own size. */
function reachOf({ element, position, size }: Slot): Vector2 {
  const taken = footprint(element, size);
  return perAxis((axis) => Math.max(position[axis] + taken[axis], element.position[axis * 2] > 0 ? taken[axis] : 0));
}

/** `limit` is the size to which the element could grow. */
export function arrange(element: Element, size: Vector2, limit: Vector2 = size): Arrangement {
  const padding = element.padding(size);
  const padded = perAxis((axis) => padding[axis] + padding[axis + 2]);
  const space: Space = {
    size: perAxis((axis) => Math.max(Math.min(0, size[axis]), size[axis] - padded[axis])),
    limit: perAxis((axis) => Math.max(0, limit[axis] - padded[axis])),
  };
  const placements = new Map<GuiNode, Placement>();
  const reaches: Vector2[] = [];
  const slots = element.groups.flatMap(({ layout, members }) => {
    const place = layout && LAYOUTS[layout.className];
    const placement = layout && place?.({ layout, items: inLayoutOrder(layout, members), space, measure });
    const free = members
      .filter((member) => !(placement && member.isVisible))
      .map((member) => placeFreely(member, space));
    for (const slot of free) if (slot.element.isVisible) reaches.push(reachOf(slot));
    if (layout === undefined || placement === undefined) return free;
    placements.set(layout, placement);
    reaches.push(placement.contentSize);
    return [...placement.slots, ...free];
  });
  const reach = perAxis((axis) => largest(reaches.map((each) => each[axis])) + padded[axis]);
  return { space, origin: [padding[0], padding[1]], slots, placements, reach };
}

function grow(element: Element, size: Vector2, grows: readonly boolean[], space: Space): Vector2 {
  const limit = perAxis((axis) =>
    grows[axis] ? Math.max(size[axis], Math.min(space.limit[axis], element.maxSize[axis])) : size[axis],
  );
  const { reach, space: inner } = arrange(element, size, limit);
  const padding = element.padding(size);
  // Scaled text takes its size from the height that it is given, so it can only widen the element.
  const room: Vector2 = element.text?.scaledWithin ? [inner.limit[0], inner.size[1]] : [inner.limit[0], Infinity];
  const text = element.text && layOutText({ ...element.text, truncates: false }, room).bounds;
  const needed = perAxis((axis) => Math.max(reach[axis], text ? text[axis] + padding[axis] + padding[axis + 2] : 0));
  return constrain(
    element,
    perAxis((axis) => (grows[axis] ? Math.max(size[axis], needed[axis]) : size[axis])),
    space,
  );
}

function measure(element: Element, space: Space, forced?: Forced): Vector2 {
  const stated = resolve2(element.size, [space.size[element.sizedBy[0]], space.size[element.sizedBy[1]]]);
  const size = constrain(element, forced ? perAxis((axis) => forced[axis] ?? stated[axis]) : stated, space);
  const grows = perAxis((axis) => element.automatic[axis] && forced?.[axis] === undefined);
  if (!grows.includes(true)) return size;
  if (element.measured === undefined || element.measured.size > MAX_REMEMBERED_SIZES) element.measured = new Map();
  const key = `${size} ${grows} ${space.limit}`;
  const grown = element.measured.get(key) ?? grow(element, size, grows, space);
  element.measured.set(key, grown);
  return grown;
}
