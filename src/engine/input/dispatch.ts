// Input goes to the GUI, then to ContextActionService, then to the rest of the game, until one of them takes it.
import type { Vector2 } from "../../core/values.js";
import { Datum, enumItem } from "../values.js";
import type { World } from "../world.js";
import { actionsOf } from "./actions.js";
import { guiPointerOf } from "./gui-pointer.js";
import { describeInput, type Held, type Input, inputOf } from "./state.js";
import { focusedBox, pressInBox, releaseFocus } from "./text-entry.js";

const SERVICE_EVENTS = { Begin: "InputBegan", Change: "InputChanged", End: "InputEnded", Cancel: "InputEnded" };

/** A part of the game that reacts to input. It hears of what was taken too, since a release must always get through. */
export type InputHandler = (world: World, input: Input, isTaken: boolean) => void;

/** Class files add to it. */
export const inputHandlers: InputHandler[] = [];

/** Says whether the input was taken. */
function announce(world: World, input: Input, isTakenByGui: boolean, held?: Held): boolean {
  const state = inputOf(world);
  const service = world.service("UserInputService");
  if (state.lastType !== input.type) {
    state.lastType = input.type;
    service.fire("LastInputTypeChanged", enumItem("UserInputType", input.type));
  }
  const isTaken = isTakenByGui || actionsOf(world).offer(input);
  if (held) held.isSunk = isTaken;
  service.fire(SERVICE_EVENTS[input.state], input.object, isTaken);
  for (const handle of inputHandlers) handle(world, input, isTaken);
  return isTaken;
}

const keysPressedInBoxes = new WeakSet<Held>();

export function pressKey(world: World, key: string): void {
  const { keys } = inputOf(world);
  const repeated = keys.get(key);
  const input = describeInput(world, "Keyboard", "Begin", { key, object: repeated?.object });
  const held = repeated ?? { object: input.object, isSunk: true };
  const box = focusedBox(world);
  keys.set(key, held);
  if (box && !repeated) keysPressedInBoxes.add(held);
  if (!repeated) announce(world, input, box !== undefined, held);
  if (box) pressInBox(box, input);
}

export function releaseKey(world: World, key: string): void {
  const { keys } = inputOf(world);
  const held = keys.get(key);
  if (held === undefined) return;
  keys.delete(key);
  announce(world, describeInput(world, "Keyboard", "End", { key, object: held.object }), keysPressedInBoxes.has(held));
}

function announceMovement(world: World, delta: Vector2, isLocked: boolean): void {
  const state = inputOf(world);
  const input = describeInput(world, "MouseMovement", "Change", { object: state.movement, delta });
  state.movement = input.object;
  announce(world, input, !isLocked && guiPointerOf(world).move(input));
}

export function movePointer(world: World, to: Vector2): void {
  const state = inputOf(world);
  if (state.movement && state.pointer.every((each, axis) => each === to[axis])) return;
  state.pointer = to;
  // Roblox gives a delta only while the pointer is locked.
  announceMovement(world, [0, 0], false);
}

export function moveLockedPointer(world: World, delta: Vector2): void {
  inputOf(world).lockedMove = { delta, at: world.gameTime };
  announceMovement(world, delta, true);
}

export function pressButton(world: World, type: string): void {
  const input = describeInput(world, type, "Begin");
  const held = { object: input.object, isSunk: true };
  inputOf(world).buttons.set(type, held);
  const box = focusedBox(world);
  const pointer = guiPointerOf(world);
  // As in Studio, a virtual click can take the focus from a TextBox, but never gives it.
  const isTakenByGui = pointer.press(input);
  if (box && !pointer.pressed.get(type)?.includes(box)) releaseFocus(box, false, input);
  announce(world, input, isTakenByGui, held);
}

export function releaseButton(world: World, type: string, earlierClicks: number): void {
  const { buttons } = inputOf(world);
  const object = buttons.get(type)?.object;
  buttons.delete(type);
  const input = describeInput(world, type, "End", { object });
  announce(world, input, guiPointerOf(world).release(input, earlierClicks));
}

export function actWithPointer(world: World, wheel: number, pan: Vector2, pinch: number): void {
  const input = wheel === 0 ? undefined : describeInput(world, "MouseWheel", "Change", { wheel });
  const isTaken = input !== undefined && announce(world, input, guiPointerOf(world).wheel(input, wheel));
  world.service("UserInputService").fire("PointerAction", wheel, new Datum("Vector2", pan), pinch, isTaken);
}
