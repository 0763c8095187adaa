import type { PlaceLabel, Role } from "../../core/places.js";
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

/** Every connected DataModel, oldest first, with its role numbered within its place. */
export function roster(hub: Hub): RosterEntry[] {
  const connections = hub.link.connections();
  const clientCounts = new Map<string, number>();
  return connections.map((connection) => {
    const { launchId, place, role: side } = connection.info;
    const headless = hub.headless.find(launchId);
    const editorId = editorOf(connection, connections).id;
    if (side === "client") clientCounts.set(editorId, (clientCounts.get(editorId) ?? 0) + 1);
    const role: Role = side === "client" ? `client${clientCounts.get(editorId) ?? 1}` : side;
    const label = { id: connection.id, name: headless?.name ?? place.name, role, headless: headless !== undefined };
    const origin = launchId ?? (place.placeId > 0 ? String(place.placeId) : undefined);
    const launch = hub.launches?.all.find((candidate) => candidate.connection === connection);
    return { connection, label, editorId, origin, launch, headless };
  });
}

function editorOf(connection: PluginConnection, connections: PluginConnection[]): PluginConnection {
  const { role, launchId, place } = connection.info;
  if (role === "edit") return connection;
  const editors = connections.filter(
    ({ info }) => info.role === "edit" && info.launchId === launchId && info.place.placeId === place.placeId,
  );
  return editors.length === 1 ? editors[0] : connection;
}
