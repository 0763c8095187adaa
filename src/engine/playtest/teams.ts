import type { Instance } from "../instances/instance.js";
import type { World } from "../world.js";

function teamsIn(world: World): Instance[] {
  return world
    .service("Teams")
    .children()
    .filter((child) => child.className === "Team");
}

/** A player is on the team that has its colour. */
export function teamOf(player: Instance): Instance | undefined {
  if (player.get("Neutral")) return undefined;
  return teamsIn(player.world).find((team) => team.get("TeamColor") === player.get("TeamColor"));
}

export function joinTeam(player: Instance, team: Instance | undefined): void {
  if (team) player.set("TeamColor", team.get("TeamColor"));
  player.set("Neutral", team === undefined);
}

/** Puts a new player on the smallest team that takes anyone, if there is one. */
export function assignTeam(player: Instance, others: readonly Instance[]): void {
  const sizeOf = (team: Instance): number => others.filter((other) => teamOf(other) === team).length;
  const open = teamsIn(player.world).filter((team) => team.get("AutoAssignable"));
  joinTeam(player, open.toSorted((a, b) => sizeOf(a) - sizeOf(b))[0]);
}

const announcedTeams = new WeakMap<Instance, Instance | undefined>();

/** Fires a team's PlayerAdded and PlayerRemoved, if the player has joined or left one since the last call. */
export function announceTeam(player: Instance): void {
  const before = announcedTeams.get(player);
  const team = player.parent && teamOf(player);
  if (team === before) return;
  announcedTeams.set(player, team);
  before?.fire("PlayerRemoved", player);
  team?.fire("PlayerAdded", player);
}
