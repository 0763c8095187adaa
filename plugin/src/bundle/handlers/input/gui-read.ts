import type { PluginCalls } from "../../../generated/calls";
import { refOf } from "../../addresses/refs";
import { AddressWriter } from "../../addresses/write";
import { isControl, resolveOnScreen, shownText } from "../../input/finding";
import {
  aimAt,
  disablerOf,
  guiContainer,
  isSwitchedOff,
  isTextObject,
  rectOf,
  takesClicks,
  viewportSize,
  visiblePart,
  whyHidden,
} from "../../input/screen";
import { handler } from "../../runtime/handler";
import { readableText } from "../../values/text";

type Element = PluginCalls["gui_read"]["output"]["elements"][number];

const MOST_CHARACTERS = 200;
/** Of the items of a list that are scrolled out of view. */
const MOST_SCROLLED_AWAY = 5;

function shortened(text: string): string {
  const cut = utf8.offset(text, MOST_CHARACTERS + 1);
  return cut === undefined || cut > text.size() ? text : `${text.sub(1, cut - 1)}...`;
}

function isListed(instance: Instance): boolean {
  return (
    instance.IsA("GuiBase2d") ||
    (instance.IsA("Folder") && instance.FindFirstChildWhichIsA("GuiBase2d", true) !== undefined)
  );
}

function isScrolledAway(item: Instance): boolean {
  return item.IsA("GuiObject") && item.Parent?.IsA("ScrollingFrame") === true && visiblePart(item) === "clipped";
}

function countObjectsIn(instance: Instance): number {
  return instance
    .GetDescendants()
    .filter((each) => each.IsA("GuiObject"))
    .size();
}

function isBlank(object: GuiObject): boolean {
  if (object.BackgroundTransparency < 1 || object.FindFirstChildWhichIsA("GuiObject") !== undefined) return false;
  if (isTextObject(object)) return shownText(object) === "" || object.TextTransparency >= 1;
  return (
    !(object.IsA("ImageLabel") || object.IsA("ImageButton")) || object.Image === "" || object.ImageTransparency >= 1
  );
}

function describeObject(element: Element, object: GuiObject, writer: AddressWriter): void {
  const text = isTextObject(object) ? shownText(object) : "";
  if (text !== "") element.text = shortened(text);
  if (object.FindFirstAncestorWhichIsA("LayerCollector")?.IsA("ScreenGui") !== true) return;
  const { Min, Width, Height } = rectOf(object);
  element.rect = [Min.X, Min.Y, Width, Height].map((each) => math.round(each));
  if (whyHidden(object) !== undefined) return;
  const part = visiblePart(object);
  if (!typeIs(part, "Rect")) {
    element.unseen = part;
    return;
  }
  const flags: NonNullable<Element["flags"]> = [];
  if (takesClicks(object) && isBlank(object)) flags.push("blocks");
  if (isControl(object) && disablerOf(object) !== undefined) flags.push("disabled");
  if (object.IsA("TextBox") && object.IsFocused()) flags.push("focused");
  // A label with no width is the old way to place text by its alignment alone.
  if (text !== "" && Width > 0 && !(object as TextLabel).TextFits) flags.push("overflows");
  if (!flags.isEmpty()) element.flags = flags;
  const cover = isControl(object) ? aimAt(object, part)?.cover : undefined;
  if (cover) element.coveredBy = writer.addressOf(cover);
}

export default handler("gui_read", ({ target, hidden, depth: deepest = math.huge, limit }, call) => {
  const root = target === undefined ? guiContainer() : resolveOnScreen(target);
  const writer = new AddressWriter(() => call.pace());
  const elements: Element[] = [];
  let left = 0;
  const visit = (instance: Instance, depth: number): void => {
    const isOpened = depth + 1 < deepest && (hidden || instance === root || !isSwitchedOff(instance));
    const { Name, ClassName } = instance;
    const element: Element = { name: readableText(Name), class: ClassName, address: "", depth };
    if (elements.size() < limit) {
      element.address = writer.addressOf(instance);
      if (writer.needsRef(instance)) element.ref = refOf(instance);
      if (isSwitchedOff(instance)) element.unseen = "hidden";
      if (instance.IsA("GuiObject") && (isOpened || instance.Visible)) describeObject(element, instance, writer);
      elements.push(element);
    } else left += 1;
    let omitted = isOpened ? 0 : countObjectsIn(instance);
    let scrolledAway = 0;
    for (const child of isOpened ? instance.GetChildren().filter(isListed) : []) {
      call.pace();
      if (!hidden && isScrolledAway(child) && ++scrolledAway > MOST_SCROLLED_AWAY) omitted += 1 + countObjectsIn(child);
      else visit(child, depth + 1);
    }
    if (omitted > 0) element.omitted = omitted;
  };
  for (const top of root.IsA("GuiBase2d") ? [root] : root.GetChildren().filter(isListed)) visit(top, 0);
  const { X, Y } = viewportSize();
  return { root: writer.addressOf(root), viewport: [X, Y], elements, left };
});
