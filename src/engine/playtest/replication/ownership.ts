import type { Change } from "../../instances/changes.js";
import type { Instance } from "../../instances/instance.js";
import { isCarrying } from "../../space/joints.js";
import type { Client } from "../client.js";
import { applyUpdate, readUpdate, targetOf } from "./updates.js";

export const POSE: Set<string> = new Set(["CFrame", "Velocity", "RotVelocity"]);

/** By class, the properties (stored ones by their stored name) of its own character that a client's changes to reach the server. */
export const CLIENT_OWNED: Record<string, Set<string>> = {
  BasePart: POSE,
  Humanoid: new Set(["Jump", "Sit", "PlatformStand"]),
};

function isOwnedProperty({ instance, kind, name }: Change): boolean {
  if (kind !== "stored" && kind !== "held") return false;
  if (instance.isA("BasePart")) return CLIENT_OWNED.BasePart.has(name) && !instance.get("Anchored");
  return CLIENT_OWNED[instance.className]?.has(name) ?? false;
}

export function isInCharacter(instance: Instance, player: Instance): boolean {
  const character = player.get<Instance | undefined>("Character");
  return character !== undefined && instance.isDescendantOf(character);
}

/** Whether a tool that has this parent is the player's to equip or put away. */
function holdsTools(parent: Instance | undefined, player: Instance): boolean {
  if (parent === undefined) return false;
  return parent === player.get("Character") || (parent.className === "Backpack" && parent.parent === player);
}

function sendToolMove({ replica, toServer, player }: Client, { instance, after }: Change): void {
  const tool = replica.mirror.serverInstance(instance);
  const parent = after === undefined ? undefined : replica.mirror.serverInstance(after as Instance);
  if (tool === undefined) return;
  toServer.send(() => {
    if (holdsTools(tool.parent, player) && holdsTools(parent, player))
      replica.accept(tool, "Parent", () => tool.setParent(parent));
  });
}

function sendProperty({ replica, toServer, player }: Client, change: Change): void {
  const original = replica.mirror.serverInstance(change.instance);
  const update = readUpdate(change);
  if (original === undefined || targetOf(update) !== undefined) return;
  const { posesSeen } = replica;
  toServer.send(() => {
    if (POSE.has(update.name) && posesSeen !== replica.posesSet) return;
    if (isInCharacter(original, player) && isOwnedProperty({ ...change, instance: original }))
      replica.accept(original, update.name, () => applyUpdate(original, update));
  });
}

/** A client's changes stay its own, but for its character's pose and state, and which tool it holds. */
export function sendOwnChanges(client: Client): void {
  const { world, replica } = client;
  world.changeObservers.push((change) => {
    const { instance, kind } = change;
    if (replica.mirror.isEcho(change) || isCarrying(world)) return;
    if (kind === "parent" && instance.isA("Tool")) sendToolMove(client, change);
    else if (isOwnedProperty(change) && isInCharacter(instance, world.localPlayer as Instance))
      sendProperty(client, change);
  });
}
