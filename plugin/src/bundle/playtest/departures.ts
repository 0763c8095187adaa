import { host } from "../host";

/** How many players have left this server. A game can kick one before its client has connected to the hub. */
export const departures = { count: 0 };

export function countDepartures(): RBXScriptConnection[] {
  if (host.role !== "server") return [];
  return [game.GetService("Players").PlayerRemoving.Connect(() => departures.count++)];
}
