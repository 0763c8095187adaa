import { scale } from "../../core/math/vector.js";
import type { Vector3 } from "../../core/values.js";
import type { Instance } from "../instances/instance.js";
import { sendToServer } from "../playtest/replication/messages.js";
import { viewportRay } from "../space/camera-maths.js";
import { castRay, type SpaceHit } from "../space/queries.js";
import type { World } from "../world.js";
import { inputOf } from "./state.js";

export const MOUSE_REACH = 10_000;

export function cameraOf(world: World): Instance {
  return world.service("Workspace").get("CurrentCamera");
}

export function localCharacter(world: World): Instance | undefined {
  return world.localPlayer?.get("Character");
}

export function pointerRay(world: World): { origin: Vector3; direction: Vector3 } {
  return viewportRay(cameraOf(world), ...inputOf(world).pointer);
}

/** What the pointer is over, looking through the player's own character. */
export function pointerHit(world: World, alsoIgnored?: Instance): SpaceHit | undefined {
  const { origin, direction } = pointerRay(world);
  const ignored = [localCharacter(world), alsoIgnored].filter((each) => each !== undefined);
  return castRay(world, origin, scale(direction, MOUSE_REACH), { ignored });
}

/** Runs `announce` in the client, and then in the server for its twin of the instance. */
export function onBothSides(instance: Instance, announce: (instance: Instance, player: Instance) => void): void {
  const { world } = instance;
  const client = world.playtest?.clientIn(world);
  if (client === undefined) return;
  announce(instance, world.localPlayer as Instance);
  sendToServer(client, [instance], (twin) => twin && announce(twin as Instance, client.player));
}

/** Looks through the instances of the class, which are far fewer than the descendants. */
export function instancesUnder(ancestor: Instance, className: string): Instance[] {
  const { world } = ancestor;
  return world.instances(world.store.tables.get(className)?.ids ?? []).filter((each) => each.isDescendantOf(ancestor));
}
