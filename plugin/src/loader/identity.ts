import type { PlaceFacts, PluginIdentity, PluginRole } from "../../../src/core/link-protocol";
import { readableText } from "../shared/utf8";
import type { Settings } from "./config";
import { newId, RunService } from "./services";

/** Decided once, since a paused playtest is neither editing nor running. */
export const ROLE: PluginRole = RunService.IsEdit() ? "edit" : RunService.IsServer() ? "server" : "client";

function isTesting(): boolean | undefined {
  const [isRead, isEditing] = pcall(() => game.GetService("StudioTestService").EditModeActive);
  return isRead ? !isEditing : undefined;
}

export function placeFacts(editorId?: string): PlaceFacts {
  const player = ROLE === "client" ? (game.GetService("Players").LocalPlayer as Player | undefined) : undefined;
  return {
    name: readableText(game.Name),
    placeId: game.PlaceId,
    gameId: game.GameId,
    player: player?.Name,
    isTesting: ROLE === "edit" ? isTesting() : undefined,
    editorId,
  };
}

/** Listens for the change that the hub should hear of before its next ping. */
export function watchPlaceFacts(onChange: () => void): void {
  pcall(() => {
    if (ROLE === "edit")
      game.GetService("StudioTestService").GetPropertyChangedSignal("EditModeActive").Connect(onChange);
    if (ROLE === "client") game.GetService("Players").GetPropertyChangedSignal("LocalPlayer").Connect(onChange);
  });
}

/** A value in CoreGui outlives a reload of the plugin, belongs to one window and is never saved. */
function markerOf(settings: Settings): StringValue {
  const coreGui = game.GetService("CoreGui" as keyof Services);
  const name = `Studlink ${ROLE} ${settings.launchId ?? settings.port}`;
  const found = coreGui.FindFirstChild(name);
  if (found?.IsA("StringValue")) return found;
  const marker = new Instance("StringValue");
  marker.Name = name;
  marker.Archivable = false;
  marker.Parent = coreGui;
  return marker;
}

export interface Claim {
  identity: PluginIdentity;
  /** Whether a later copy of the plugin has loaded here, in which case this one must stop. */
  isSuperseded: () => boolean;
}

export function claimDataModel(settings: Settings): Claim {
  const marker = markerOf(settings);
  const id = (marker.Value.match("^(%x+) ")[0] as string | undefined) ?? newId().sub(1, 12);
  const epoch = newId();
  const stamp = `${id} ${epoch}`;
  marker.Value = stamp;
  const { launchId, standalone } = settings;
  return {
    identity: { id, epoch, role: ROLE, launchId, standalone, version: settings.version, studioVersion: version() },
    isSuperseded: () => marker.Value !== stamp,
  };
}
