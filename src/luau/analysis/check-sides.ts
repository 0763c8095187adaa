import type { Expression, Node } from "luau-parser";
import { isA } from "../../reflection/index.js";
import { error, type Problem, warning } from "./finding.js";
import { accessOf, type Inference } from "./inference.js";
import { SERVER_CONTAINERS, type Side } from "./place.js";

/** The members of remotes, by the side that may use them. */
export const REMOTE_MEMBERS: Record<Side, string[]> = {
  server: ["FireClient", "FireAllClients", "InvokeClient", "OnServerEvent", "OnServerInvoke"],
  client: ["FireServer", "InvokeServer", "OnClientEvent", "OnClientInvoke"],
};

/** Members that raise on the other side. */
const RAISING: Record<Side, Record<string, string>> = {
  server: {
    BadgeService: "AwardBadge AwardBadgeAsync",
    BasePart: "SetNetworkOwner SetNetworkOwnershipAuto GetNetworkOwner",
    DataModel: "BindToClose",
    DataStoreService: "GetDataStore GetGlobalDataStore GetOrderedDataStore ListDataStoresAsync",
    HttpService: "GetAsync PostAsync RequestAsync GetSecret",
    InsertService: "LoadAsset LoadAssetVersion",
    MarketplaceService: "ProcessReceipt",
    MemoryStoreService: "GetHashMap GetQueue GetSortedMap",
    MessagingService: "PublishAsync SubscribeAsync",
    Player: "LoadCharacter LoadCharacterAsync LoadCharacterWithHumanoidDescription",
    Players: "BanAsync UnbanAsync GetBanHistoryAsync",
    TeleportService: "TeleportAsync ReserveServer ReserveServerAsync TeleportToPrivateServer TeleportPartyAsync",
    TextService: "FilterStringAsync",
  },
  client: { RunService: "RenderStepped PreRender BindToRenderStep" },
};

/** Members that are nil, or do nothing, on the server. */
const IDLE_ON_SERVER: Record<string, string> = {
  ContextActionService: "BindAction BindActionAtPriority",
  Player: "GetMouse",
  Players: "LocalPlayer",
  StarterGui: "SetCore GetCore SetCoreGuiEnabled",
  UserInputService: "InputBegan InputChanged InputEnded JumpRequest IsKeyDown GetMouseLocation",
};

function byMember(table: Record<string, string>): Map<string, string> {
  return new Map(
    Object.entries(table).flatMap(([owner, names]) => names.split(" ").map((name) => [name, owner] as const)),
  );
}

const raisingOwners = { server: byMember(RAISING.server), client: byMember(RAISING.client) };
const idleOwners = byMember(IDLE_ON_SERVER);

/** Server-only API in client code, or the reverse. */
export function checkSide(inference: Inference, side: Side, node: Node, parent: Node | undefined): Problem | undefined {
  const access = accessOf(node);
  if (access === undefined) return undefined;
  const { name } = access;
  const other = side === "server" ? "client" : "server";
  const owner = inference.valueOf(access.owner);
  const { tree, script } = inference.navigator;
  // A module's function may be meant for a caller on the other side.
  const fails = tree.isModule(script.node) ? warning : error;
  const message = `${name} works only on the ${other}, and this is ${side} code`;

  if (owner?.kind !== "instance") return REMOTE_MEMBERS[other].includes(name) ? warning("side", message) : undefined;
  const isOwnedBy = (className: string | undefined): boolean =>
    className !== undefined && isA(owner.className, className);
  if (REMOTE_MEMBERS[other].includes(name) || isOwnedBy(raisingOwners[other].get(name))) return fails("side", message);
  if (side === "server" && isOwnedBy(idleOwners.get(name))) {
    const isIndexed = name === "LocalPlayer" && parent !== undefined && accessOf(parent)?.owner === node;
    return (isIndexed ? fails : warning)("side", message);
  }
  if (side === "client" && SERVER_CONTAINERS.has(owner.className)) {
    const reached = inference.valueOf(node as Expression);
    const isChild = reached?.kind === "missing" || (reached?.kind === "instance" && reached.className !== "DataModel");
    if (isChild) return fails("side", `${owner.className} is empty on the client`);
  }
  return undefined;
}
