import type { UDim, UDim2, Vector2 } from "../../core/values.js";
import { isA } from "../../reflection/index.js";
import { type Axis, resolve } from "./geometry.js";
import { type GuiNode, itemOf, textOf } from "./node.js";
import { type TextStyle, textStyleOf } from "./text.js";

/** Siblings that one layout, or none, arranges. A Folder starts a group of its own. */
export interface Group {
  readonly layout?: GuiNode;
  readonly members: readonly Element[];
}

const TEXT_CLASSES = new Set(["TextLabel", "TextButton", "TextBox"]);
export const PADDING_SIDES = ["PaddingLeft", "PaddingTop", "PaddingRight", "PaddingBottom"];

export function automaticAxes(node: GuiNode, property: string): [boolean, boolean] {
  const axes = itemOf(node, property, "AutomaticSize");
  return [axes.includes("X"), axes.includes("Y")];
}

/** What layout has read of a GuiObject or LayerCollector. It lasts until that, or something in it, changes. */
export class Element {
  readonly name: string;
  readonly position: UDim2 = [0, 0, 0, 0];
  readonly size: UDim2 = [1, 0, 1, 0];
  /** The parent's axis that the scale of each of its own refers to. */
  readonly sizedBy: readonly [Axis, Axis] = [0, 1];
  readonly anchor: Vector2 = [0, 0];
  readonly automatic: readonly [boolean, boolean] = [false, false];
  readonly rotation: number = 0;
  readonly zIndex: number = 0;
  readonly layoutOrder: number = 0;
  readonly clips: boolean = false;
  readonly isVisible: boolean;
  readonly scale: number;
  readonly minSize: Vector2;
  readonly maxSize: Vector2;
  readonly text?: TextStyle;
  /** The GuiObjects in it, through Folders, in the order of the tree. */
  readonly children: Element[] = [];
  readonly groups: Group[] = [];
  /** Automatic sizes by what they were asked with, since each level of nesting asks more than once. */
  measured: Map<string, Vector2> | undefined = undefined;
  readonly #modifiers = new Map<string, GuiNode>();

  constructor(
    readonly node: GuiNode,
    elementOf: (node: GuiNode) => Element,
  ) {
    this.#gather(node, elementOf);
    this.name = textOf(node, "Name");
    this.scale = this.modifier("UIScale")?.get("Scale") ?? 1;
    this.minSize = this.modifier("UISizeConstraint")?.get("MinSize") ?? [0, 0];
    this.maxSize = this.modifier("UISizeConstraint")?.get("MaxSize") ?? [Infinity, Infinity];
    const isObject = isA(node.className, "GuiObject");
    this.isVisible = node.get(isObject ? "Visible" : "Enabled");
    if (!isObject) return;
    const constraint = itemOf(node, "SizeConstraint");
    this.sizedBy = [constraint === "RelativeYY" ? 1 : 0, constraint === "RelativeXX" ? 0 : 1];
    this.position = node.get("Position");
    this.size = node.get("Size");
    this.anchor = node.get("AnchorPoint");
    this.automatic = automaticAxes(node, "AutomaticSize");
    this.rotation = node.get("Rotation");
    this.zIndex = node.get("ZIndex");
    this.layoutOrder = node.get("LayoutOrder");
    this.clips = node.className === "CanvasGroup" || node.get("ClipsDescendants");
    if (TEXT_CLASSES.has(node.className)) this.text = textStyleOf(node, this.modifier("UITextSizeConstraint"));
  }

  /** Its first child of a class such as UICorner. */
  modifier(className: string): GuiNode | undefined {
    return this.#modifiers.get(className);
  }

  /** Left, top, right and bottom, at a given size. */
  padding(size: Vector2): number[] {
    const padding = this.modifier("UIPadding");
    return PADDING_SIDES.map((side, index) => (padding ? resolve(padding.get<UDim>(side), size[index % 2]) : 0));
  }

  #gather(parent: GuiNode, elementOf: (node: GuiNode) => Element): void {
    const members: Element[] = [];
    let layout: GuiNode | undefined;
    for (const child of parent.children()) {
      const { className } = child;
      if (isA(className, "GuiObject")) {
        const element = elementOf(child);
        members.push(element);
        this.children.push(element);
      } else if (className === "Folder") this.#gather(child, elementOf);
      else if (isA(className, "UIGridStyleLayout")) layout ??= child;
      else if (parent === this.node && !this.#modifiers.has(className)) this.#modifiers.set(className, child);
    }
    if (layout || members.length > 0) this.groups.push({ layout, members });
  }
}

/** The members that a layout places, in its order. */
export function inLayoutOrder(layout: GuiNode, members: readonly Element[]): Element[] {
  const visible = members.filter((member) => member.isVisible);
  if (itemOf(layout, "SortOrder") !== "Name") return visible.sort((a, b) => a.layoutOrder - b.layoutOrder);
  return visible.sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
}

/** Keeps elements between layouts. Whoever edits a node must forget it and all its ancestors. */
export class Elements {
  readonly #byNode = new WeakMap<GuiNode, Element>();

  readonly of = (node: GuiNode): Element => {
    const element = this.#byNode.get(node) ?? new Element(node, this.of);
    this.#byNode.set(node, element);
    return element;
  };

  forget(node: GuiNode): void {
    this.#byNode.delete(node);
  }
}
