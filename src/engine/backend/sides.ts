import type { Instance } from "../instances/instance.js";
import { sendToClient, sendToServer } from "../playtest/replication/messages.js";
import type { World } from "../world.js";

/** Runs `action` on a player here at once, and on its twin at the other end of its connection when word gets there. */
export function withServerAndClient(player: Instance, action: (twin: Instance) => void): void {
  const { playtest, role } = player.world;
  action(player);
  const client = role === "server" ? playtest?.clientOf(player) : playtest?.clientIn(player.world);
  if (client === undefined) return;
  (role === "server" ? sendToClient : sendToServer)(client, [player], (twin) => twin && action(twin as Instance));
}

/** Does nothing but in a server. */
export function onJoin(world: World, action: (player: Instance) => void): void {
  if (world.role !== "server") return;
  world
    .service("Players")
    .signal("ChildAdded")
    .watch((child) => {
      if ((child as Instance).className === "Player") action(child as Instance);
      return false;
    });
}
