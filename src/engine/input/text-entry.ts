import { textOf } from "../../scene/gui/index.js";
import type { Instance } from "../instances/instance.js";
import type { World } from "../world.js";
import { type Input, inputOf, isModifierDown } from "./state.js";

let segmenter: Intl.Segmenter | undefined;

function graphemesOf(text: string): string[] {
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** A box that has left the game has lost the focus. */
export function focusedBox(world: World): Instance | undefined {
  const box = inputOf(world).focusedBox;
  return box?.service && box;
}

/** CursorPosition counts bytes, from 1. */
function putCursorAfter(box: Instance, text: string): void {
  box.set("SelectionStart", -1);
  box.set("CursorPosition", Buffer.byteLength(text) + 1);
}

export function releaseFocus(box: Instance, isSubmitted: boolean, cause?: Input): void {
  const { world } = box;
  if (focusedBox(world) !== box) return;
  inputOf(world).focusedBox = undefined;
  box.set("CursorPosition", -1);
  box.set("SelectionStart", -1);
  box.fire("FocusLost", isSubmitted, cause?.object);
  world.service("UserInputService").fire("TextBoxFocusReleased", box);
}

export function captureFocus(box: Instance): void {
  const { world } = box;
  const before = focusedBox(world);
  if (before === box || box.service === undefined) return;
  if (before) releaseFocus(before, false);
  inputOf(world).focusedBox = box;
  if (box.get("ClearTextOnFocus") && box.get("TextEditable")) box.set("Text", "");
  putCursorAfter(box, textOf(box, "Text"));
  box.fire("Focused");
  world.service("UserInputService").fire("TextBoxFocused", box);
}

/** The text before the selection, in it and after it. With no selection, the cursor divides it. */
function partsOf(box: Instance): [before: string, selected: string, after: string] {
  const bytes = Buffer.from(textOf(box, "Text"));
  const cursor = Math.max(1, box.get("CursorPosition"));
  const anchor = box.get<number>("SelectionStart") > 0 ? box.get<number>("SelectionStart") : cursor;
  const [start, end] = [Math.min(cursor, anchor) - 1, Math.max(cursor, anchor) - 1];
  return [bytes.toString("utf8", 0, start), bytes.toString("utf8", start, end), bytes.toString("utf8", end)];
}

function edit(box: Instance, before: string, after: string): void {
  if (!box.get("TextEditable")) return;
  putCursorAfter(box, before);
  box.set("Text", before + after);
}

export function typeInto(box: Instance, text: string): void {
  const [before, , after] = partsOf(box);
  edit(box, before + (box.get("MultiLine") ? text : text.replace(/[\r\n]/g, "")), after);
}

/** Letters come as text input, so only the editing keys do anything. */
export function pressInBox(box: Instance, input: Input): void {
  const [before, selected, after] = partsOf(box);
  const shorterBefore = selected ? before : graphemesOf(before).slice(0, -1).join("");
  const next = selected ? "" : (graphemesOf(after)[0] ?? "");
  const selectAll = (): void => {
    putCursorAfter(box, before + selected + after);
    box.set("SelectionStart", 1);
  };
  const enter = (): void => (box.get("MultiLine") ? typeInto(box, "\n") : releaseFocus(box, true, input));
  const effects: Record<string, (() => void) | undefined> = {
    Backspace: () => edit(box, shorterBefore, after),
    Delete: () => edit(box, before, after.slice(next.length)),
    Left: () => putCursorAfter(box, shorterBefore),
    Right: () => putCursorAfter(box, before + selected + next),
    Home: () => putCursorAfter(box, ""),
    End: () => putCursorAfter(box, before + selected + after),
    A: ["Ctrl", "Meta"].some((modifier) => isModifierDown(box.world, modifier)) ? selectAll : undefined,
    Return: enter,
    KeypadEnter: enter,
  };
  effects[input.key]?.();
}
