import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";
import { check } from "./support.js";

const studlink = sharedPlace();
const server = (code: string) => check(studlink, "server", code);
const client = (code: string, number = 1) => check(studlink, `client${number}`, code);
const sent = async (key: string) => (await studlink.playData({ kind: "sent", key })).entries?.map(({ value }) => value);

beforeAll(async () => {
  await studlink.playStart({ mode: "multiplayer", players: 2 });
});

describe("on a server", () => {
  const folder = join(import.meta.dirname, "server");
  it.each(readdirSync(folder))("%s", async (name) => {
    await server(readFileSync(join(folder, name), "utf8"));
  });
});

it("keeps clients out of the stores, and game scripts out of the backend", async () => {
  await client(`
    raises("accessed from client", function() game:GetService("DataStoreService"):GetDataStore("Saves") end)
    raises("InvalidClientAccess", function() game:GetService("MemoryStoreService"):GetQueue("Matches") end)`);
  await server(`raises("lacking capability", function() game:GetService("HeadlessBackend"):Clear({}) end)`);
});

it("offers a receipt again, on a purchase and on a rejoin, until it is granted", async () => {
  await server(`
    _G.offers = {}
    game:GetService("MarketplaceService").ProcessReceipt = function(receipt)
      table.insert(_G.offers, receipt.ProductId)
      task.wait(0.1)
      return Enum.ProductPurchaseDecision[if _G.grants then "PurchaseGranted" else "NotProcessedYet"]
    end`);
  const buy = (id: number) =>
    client(
      `local market = game:GetService("MarketplaceService")
      market:PromptProductPurchase(game.Players.LocalPlayer, ${id})
      equal(select(3, market.PromptProductPurchaseFinished:Wait()), true)
      task.wait(0.5)`,
      2,
    );
  await buy(11);
  await buy(12);
  await server(`equal(table.concat(_G.offers, " "), "11 11 12") _G.grants = true`);
  await studlink.playPlayers({ action: "remove", player: "Player2" });
  await studlink.playPlayers({ action: "add" });
  await server(`task.wait(2) equal(#_G.offers, 5)`);
  expect((await studlink.playData({ kind: "receipts" })).count).toBe(0);
  expect((await sent("receipt"))?.at(-1)).toMatchObject({ user: -2, id: 12, decision: "PurchaseGranted" });
});

it("sells a pass once, and not to a player who declines", async () => {
  const prompt = (bought: boolean) =>
    server(`
      local market = game:GetService("MarketplaceService")
      market:PromptGamePassPurchase(game.Players.Player1, 5)
      equal(select(3, market.PromptGamePassPurchaseFinished:Wait()), ${bought})
      return market:UserOwnsGamePassAsync(-1, 5)`);
  await studlink.playData({ action: "set", kind: "options", values: { purchases: "decline" } });
  expect(await prompt(false)).toEqual([false]);
  await studlink.playData({ action: "clear", kind: "options" });
  expect(await prompt(true)).toEqual([true]);
  expect(await prompt(false)).toEqual([true]);
});

it("records badges, teleports and messages", async () => {
  await server(`
    local badges = game:GetService("BadgeService")
    equal(badges:AwardBadgeAsync(-1, 9), true)
    equal(badges:AwardBadge(-1, 9), false)
    equal(badges:UserHasBadgeAsync(-1, 9), true)
    local options = Instance.new("TeleportOptions")
    options:SetTeleportData({ round = 3 })
    game:GetService("TeleportService"):TeleportAsync(77, { game.Players.Player1 }, options)
    _G.heard = {}
    local messaging = game:GetService("MessagingService")
    messaging:SubscribeAsync("news", function(message) table.insert(_G.heard, message.Data) end)
    messaging:PublishAsync("news", "own")
    raises("1 kB", function() messaging:PublishAsync("news", string.rep("x", 1100)) end)
    task.wait(0.5)`);
  await studlink.playData({ action: "publish", values: { news: "other" } });
  await server(`equal(table.concat(_G.heard, " "), "own other")`);
  expect(await sent("badge")).toMatchObject([{ awarded: true }, { awarded: false }]);
  expect(await sent("teleport")).toMatchObject([{ user: -1, place: 77, data: { round: 3 } }]);
});

it("answers look-ups from what was seeded, and says when it knows nothing", async () => {
  await studlink.playData({ action: "set", kind: "groups", values: { Player1: { 42: 200 } } });
  await studlink.playData({ action: "set", kind: "friends", values: { Player1: ["Player2"] } });
  await studlink.playData({ action: "set", kind: "info", values: { 11: { Name: "Coins" } } });
  await server(`
    local players, market = game.Players, game:GetService("MarketplaceService")
    equal(players.Player1:GetRankInGroup(42), 200)
    equal(players.Player2:IsInGroup(42), false)
    equal(players.Player2:IsFriendsWith(-1), true)
    equal(players:GetFriendsAsync(-1):GetCurrentPage()[1].Username, "Player2")
    equal(market:GetProductInfo(11, Enum.InfoType.Product).Name, "Coins")
    raises("no network", function() market:GetProductInfo(99) end)
    raises("no network", function() players:GetNameFromUserIdAsync(156) end)`);
});

it("carries chat and commands from one client to the server and the others", async () => {
  await server(`
    local command = Instance.new("TextChatCommand")
    command.PrimaryAlias, command.Parent = "/heal", game.TextChatService
    command.Triggered:Connect(function(source, text) _G.command = source.UserId .. text end)
    game.Players.Player1.Chatted:Connect(function(text) _G.said = text end)`);
  await client(
    `game.TextChatService.MessageReceived:Connect(function(message) _G.line = message.PrefixText .. message.Text end)`,
    2,
  );
  await client(`
    local general = game.TextChatService.TextChannels.RBXGeneral
    general:SendAsync("hello")
    general:SendAsync("/heal me")
    task.wait(0.2)`);
  expect(await server("return _G.command, _G.said")).toEqual(["-1/heal me", "/heal me"]);
  expect(await client("return _G.line", 2)).toEqual(["Player1:hello"]);
});

it("ends a sound that the server played on the client too", async () => {
  await studlink.playData({ action: "set", kind: "sounds", values: { "rbxassetid://6": 0.5 } });
  await server(
    `local sound = Instance.new("Sound") sound.Name, sound.SoundId, sound.Parent = "Bell", "rbxassetid://6", workspace`,
  );
  await client(`_G.ends = 0 workspace.Bell.Ended:Connect(function() _G.ends += 1 end)`);
  await server("workspace.Bell:Play() task.wait(0.7)");
  expect(await client("return _G.ends")).toEqual([1]);
});

it("tweens GUIs the old way, and maps pixels to the world and back", async () => {
  await client(`
    local frame = Instance.new("Frame", Instance.new("ScreenGui", game.Players.LocalPlayer.PlayerGui))
    local status
    equal(frame:TweenPosition(UDim2.fromOffset(40, 0), "Out", "Quad", 0.2, false, function(each) status = each end), true)
    equal(frame:TweenPosition(UDim2.fromOffset(80, 0)), false)
    task.wait(0.3)
    equal(frame.Position.X.Offset, 40)
    equal(status, Enum.TweenStatus.Completed)

    local camera = workspace.CurrentCamera
    local ray = camera:ScreenPointToRay(200, 100, 30)
    local point, isInView = camera:WorldToScreenPoint(ray.Origin)
    near(point, Vector3.new(200, 100, 30))
    equal(isInView, true)
    near(camera:ViewportPointToRay(camera.ViewportSize.X / 2, camera.ViewportSize.Y / 2).Direction, camera.CFrame.LookVector)`);
});
