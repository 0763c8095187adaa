// The Input Action System, for keys, mouse buttons and GUI buttons.
import { add, magnitude, scale } from "../../core/math/vector.js";
import { type Vector3, valuesEqual } from "../../core/values.js";
import { itemOf } from "../../scene/gui/index.js";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import { Datum, type Value } from "../values.js";
import type { World } from "../world.js";
import { instancesUnder } from "./aim.js";
import { guiPointerOf } from "./gui-pointer.js";
import { inputOf, isKeyDown } from "./state.js";

const ZERO: Vector3 = [0, 0, 0];
/** That of an action with no InputContext. */
const DEFAULT_PRIORITY = 1000;
const MOUSE_KEYS: Readonly<Record<string, string>> = {
  MouseLeftButton: "MouseButton1",
  MouseRightButton: "MouseButton2",
  MouseMiddleButton: "MouseButton3",
};
// biome-ignore format: a table
const DIRECTIONS: Readonly<Record<string, Vector3>> = {
  Up: [0, 1, 0], Down: [0, -1, 0], Left: [-1, 0, 0], Right: [1, 0, 0], Forward: [0, 0, -1], Backward: [0, 0, 1],
};

/** Each state is kept as a vector; a boolean or a number is its Y. */
const stateOf = attached((_: Instance) => ({ now: ZERO, fromDevices: ZERO }));

export function typeOf(action: Instance): string {
  return itemOf(action, "Type", "InputActionType");
}

function contextOf({ parent }: Instance): Instance | undefined {
  return parent === undefined || parent.className === "InputContext" ? parent : contextOf(parent);
}

function isLive(action: Instance): boolean {
  return action.get<boolean>("Enabled") && contextOf(action)?.get("Enabled") !== false;
}

function priorityOf(action: Instance): number {
  return contextOf(action)?.get("Priority") ?? DEFAULT_PRIORITY;
}

function bindingsOf(action: Instance): Instance[] {
  return action.children().filter((child) => child.className === "InputBinding");
}

function keyOf(binding: Instance, property: string): string | undefined {
  return binding.get(property) ? itemOf(binding, property, "KeyCode") : undefined;
}

export function readState(action: Instance): Value {
  const { now } = stateOf(action);
  const type = typeOf(action);
  if (type === "Bool") return now[1] !== 0;
  if (type === "Direction1D") return now[1];
  return type === "Direction3D" ? new Datum("Vector3", now) : new Datum("Vector2", now.slice(0, 2));
}

export function setState(action: Instance, state: Vector3): void {
  const next = isLive(action) ? state : ZERO;
  if (valuesEqual(stateOf(action).now, next)) return;
  stateOf(action).now = next;
  if (typeOf(action) === "Bool") action.fire(next[1] === 0 ? "Released" : "Pressed");
  action.fire("StateChanged", readState(action));
}

function readBinding(binding: Instance, type: string, isDown: (key: string | undefined) => boolean): Vector3 {
  const modifiers = ["PrimaryModifier", "SecondaryModifier"].flatMap((property) => keyOf(binding, property) ?? []);
  if (!modifiers.every(isDown)) return ZERO;
  const pressed = guiPointerOf(binding.world).pressed.get("MouseButton1");
  const isOn = isDown(keyOf(binding, "KeyCode")) || pressed?.includes(binding.get("UIButton"));
  if (type === "Bool") return isOn ? DIRECTIONS.Up : ZERO;
  const count = { Direction1D: 2, Direction2D: 4 }[type];
  const held = Object.keys(DIRECTIONS)
    .slice(0, count)
    .filter((property) => isDown(keyOf(binding, property)));
  const sum = held.map((property) => DIRECTIONS[property]).reduce(add, isOn && count === 2 ? DIRECTIONS.Up : ZERO);
  const length = binding.get("ClampMagnitudeToOne") ? Math.max(1, magnitude(sum)) : 1;
  const [x, y, z] = scale(sum, binding.get<number>("Scale") / length);
  const factors = count === 2 ? [] : binding.get<number[]>(count === 4 ? "Vector2Scale" : "Vector3Scale");
  return [x * (factors[0] ?? 1) + 0, y * (factors[1] ?? 1) + 0, z * (factors[2] ?? 1) + 0];
}

/** Brings every action up to date with what is held and enabled. */
export function refreshActions(world: World): void {
  const actions = instancesUnder(world.game, "InputAction");
  const sinking = actions.filter((action) => isLive(action) && contextOf(action)?.get("Sink"));
  const binds = (action: Instance, key: string): boolean =>
    bindingsOf(action).some((binding) =>
      ["KeyCode", ...Object.keys(DIRECTIONS)].some((name) => keyOf(binding, name) === key),
    );
  for (const action of actions) {
    const isDown = (key: string | undefined): boolean =>
      key !== undefined &&
      (key in MOUSE_KEYS ? inputOf(world).buttons.get(MOUSE_KEYS[key])?.isSunk === false : isKeyDown(world, key)) &&
      !sinking.some((other) => priorityOf(other) > priorityOf(action) && binds(other, key));
    const readings = bindingsOf(action).map((binding) => readBinding(binding, typeOf(action), isDown));
    const reading = readings.find((each) => magnitude(each) > 0) ?? ZERO;
    // A state that a script has fired stays until the devices say something new.
    if (!isLive(action) || !valuesEqual(stateOf(action).fromDevices, reading)) setState(action, reading);
    stateOf(action).fromDevices = reading;
  }
}
