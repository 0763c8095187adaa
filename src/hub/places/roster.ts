import { type PlaceLabel, roleOf } from "../../core/places.js";
import type { Hub } from "../hub.js";
import type { Launch } from "../launch/launch.js";
import type { PluginConnection } from "../link/connection.js";
import type { EnginePlace } from "./engine-place.js";

/** One connected DataModel. */
export interface RosterEntry {
  connection: PluginConnection;
  label: PlaceLabel;
  /** The id of the edit DataModel that it belongs to. */
  editorId: string;
  /** The launch or published place behind it, which outlasts a connection. */
  origin?: string;
  headless?: EnginePlace;
  /** Set on the edit DataModel of a Studio that the hub started. */
  launch?: Launch;
}

/** Every connected DataModel, oldest first. */
export function roster(hub: Hub): RosterEntry[] {
  const connections = hub.link.connections();
  return connections.map((connection) => {
    const { launchId, place, role: side } = connection.info;
    const headless = hub.headless.find(launchId);
    const editor = editorOf(connection, connections, Date.now() >= hub.settledAt);
    const role = roleOf(side, place.player);
    const name = headless?.name ?? editor.info.place.name;
    const label = { id: connection.id, name, role, player: place.player, headless: headless !== undefined };
    const origin = launchId ?? (place.placeId > 0 ? String(place.placeId) : undefined);
    const launch = hub.launches?.all.find((candidate) => candidate.connection === connection);
    return { connection, label, editorId: editor.id, origin, launch, headless };
  });
}

/** The DataModels of one place: edit, the server, then the clients by number. */
export function rolesOf(hub: Hub, { editorId }: RosterEntry): RosterEntry[] {
  const rank = ({ label: { role } }: RosterEntry): number =>
    role === "edit" ? -1 : role === "server" ? 0 : Number(role.slice("client".length));
  return roster(hub)
    .filter((entry) => entry.editorId === editorId)
    .sort((left, right) => rank(left) - rank(right));
}

/** A DataModel whose editor is unknown or away stands as a place of its own. */
function editorOf(connection: PluginConnection, connections: PluginConnection[], isSettled: boolean): PluginConnection {
  const { role, launchId, place } = connection.info;
  if (role === "edit") return connection;
  if (place.editorId !== undefined) return connections.find(({ id }) => id === place.editorId) ?? connection;
  // Without a PluginConnection, a test that a person started does not know where it came from.
  const editors = connections.filter(
    ({ info }) => info.role === "edit" && info.launchId === launchId && info.place.placeId === place.placeId,
  );
  const candidates = editors.length === 1 ? editors : editors.filter(({ info }) => info.place.isTesting);
  return isSettled && candidates.length === 1 ? candidates[0] : connection;
}
