import { magnitude, subtract } from "../../../core/math/vector.js";
import { instancesUnder, localCharacter, onBothSides, pointerHit } from "../../input/aim.js";
import { inputHandlers } from "../../input/dispatch.js";
import type { Instance } from "../../instances/instance.js";
import { attached } from "../../registry.js";
import type { World } from "../../world.js";

const CLICK_EVENTS: Readonly<Record<string, string>> = { MouseButton1: "MouseClick", MouseButton2: "RightMouseClick" };

const hoverOf = attached((_: World) => ({ detector: undefined as Instance | undefined }));

/** The deepest one of the part under the pointer, if the character is near enough. */
function detectorUnderPointer(world: World): Instance | undefined {
  const root = localCharacter(world)?.findChild("HumanoidRootPart");
  const hit =
    root && instancesUnder(world.service("Workspace"), "ClickDetector").length > 0 ? pointerHit(world) : undefined;
  if (root === undefined || hit === undefined) return undefined;
  let holder: Instance | undefined = hit.instance;
  while (holder && !holder.findChildOfClass("ClickDetector")) holder = holder.parent;
  const detector = holder?.findChildOfClass("ClickDetector");
  const distance = magnitude(subtract(hit.position, root.get("Position")));
  return detector && distance <= detector.get<number>("MaxActivationDistance") ? detector : undefined;
}

function announce(detector: Instance | undefined, event: string): void {
  if (detector) onBothSides(detector, (each, player) => each.fire(event, player));
}

inputHandlers.push((world, { type, state }, isTaken) => {
  const isClick = state === "Begin" && type in CLICK_EVENTS;
  if (!isClick && type !== "MouseMovement") return;
  // A tool in the hand takes the clicks.
  const isBusy = isTaken || localCharacter(world)?.findChildOfClass("Tool") !== undefined;
  const detector = isBusy ? undefined : detectorUnderPointer(world);
  const hover = hoverOf(world);
  if (hover.detector !== detector) {
    announce(hover.detector, "MouseHoverLeave");
    hover.detector = detector;
    announce(detector, "MouseHoverEnter");
  }
  if (isClick) announce(detector, CLICK_EVENTS[type]);
});
