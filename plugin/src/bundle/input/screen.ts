// What a player sees of a GUI object, and what a click there would reach. Points are viewport pixels.
import { pathOf } from "../addresses/write";
import { host } from "../host";
import { fail } from "../runtime/failure";

const GuiService = game.GetService("GuiService");

/** Where in an object a click is tried, as shares of its visible part. */
const AIMS = [0.5, 0.2, 0.8];

export type TextObject = TextLabel | TextButton | TextBox;

export function isTextObject(instance: Instance): instance is TextObject {
  return instance.IsA("TextLabel") || instance.IsA("TextButton") || instance.IsA("TextBox");
}

export function guiContainer(): BasePlayerGui {
  if (host.role !== "client") return game.GetService("StarterGui");
  return (
    game.GetService("Players").LocalPlayer.FindFirstChildOfClass("PlayerGui") ??
    fail("not_found", "The player has no PlayerGui yet.")
  );
}

export function viewportSize(): Vector2 {
  return game.GetService("Workspace").CurrentCamera?.ViewportSize ?? Vector2.zero;
}

export function rectOf(object: GuiBase2d): Rect {
  const corner = object.AbsolutePosition.add(GuiService.GetGuiInset()[0]);
  const opposite = corner.add(object.AbsoluteSize);
  return new Rect(corner.Min(opposite), corner.Max(opposite));
}

function overlap(a: Rect, b: Rect): Rect | undefined {
  const [min, max] = [a.Min.Max(b.Min), a.Max.Min(b.Max)];
  return min.X <= max.X && min.Y <= max.Y ? new Rect(min, max) : undefined;
}

/** Its ancestors inside its LayerCollector, from the nearest. */
export function holdersOf(object: Instance): Instance[] {
  const holders: Instance[] = [];
  for (let each = object.Parent; each !== undefined && !each.IsA("LayerCollector"); each = each.Parent)
    holders.push(each);
  return holders;
}

export function isSwitchedOff(instance: Instance): boolean {
  return instance.IsA("GuiObject") ? !instance.Visible : instance.IsA("LayerCollector") && !instance.Enabled;
}

/** Why the object is not drawn at all. */
export function whyHidden(object: GuiObject): string | undefined {
  const collector = object.FindFirstAncestorWhichIsA("LayerCollector");
  const isInWorld = collector?.IsA("ScreenGui") === false && object.IsDescendantOf(game.GetService("Workspace"));
  if (collector === undefined || !(isInWorld || object.IsDescendantOf(guiContainer())))
    return "it is not in a GUI that the player has";
  for (const each of [object, ...holdersOf(object), collector]) {
    if (isSwitchedOff(each)) return `${pathOf(each)} has ${each === collector ? "Enabled" : "Visible"} = false`;
    if (!each.IsA("GuiBase2d") && !each.IsA("Folder")) return `it is inside a ${each.ClassName}`;
  }
  return undefined;
}

/** The part of it that is left by the frames that clip it and by the screen, or which of those leaves none. */
export function visiblePart(object: GuiObject): Rect | "clipped" | "offscreen" {
  let part: Rect | undefined = rectOf(object);
  for (const holder of object.AbsoluteRotation === 0 ? holdersOf(object) : []) {
    if (holder.IsA("GuiObject") && holder.ClipsDescendants) part = overlap(part, rectOf(holder));
    if (part === undefined) return "clipped";
  }
  return overlap(part, new Rect(Vector2.zero, viewportSize())) ?? "offscreen";
}

export function takesClicks(object: GuiObject): boolean {
  if (object.IsA("GuiButton") || object.Active) return true;
  const [isKnown, sinks] = pcall(() => object.InputSink !== Enum.InputSink.None);
  return isKnown && sinks;
}

/** The object or ancestor whose Interactable is off. */
export function disablerOf(object: GuiObject): Instance | undefined {
  return [object, ...holdersOf(object)].find((each) => each.IsA("GuiObject") && !each.Interactable);
}

export function objectsAt(point: Vector2): GuiObject[] {
  const { X, Y } = point.sub(GuiService.GetGuiInset()[0]);
  return guiContainer().GetGuiObjectsAtPosition(X, Y);
}

export interface Aim {
  point: Vector2;
  /** What lies in front of the object there, from the front. */
  above: GuiObject[];
  /** The one among those that would take the click. */
  cover?: GuiObject;
}

/** A pixel at which a click reaches the object, or failing that one at which it is covered. */
export function aimAt(object: GuiObject, part: Rect): Aim | undefined {
  let covered: Aim | undefined;
  for (const down of AIMS) {
    for (const across of AIMS) {
      const point = part.Min.add(new Vector2(part.Width * across, part.Height * down)).Floor();
      const objects = objectsAt(point);
      const index = objects.indexOf(object);
      if (index === -1) continue;
      const above = objects.filter((_, place) => place < index);
      const aim = { point, above, cover: above.find(takesClicks) };
      if (aim.cover === undefined) return aim;
      covered ??= aim;
    }
  }
  return covered;
}
