import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratchFolder } from "../support/files.js";
import { sharedPlace } from "../support/place.js";
import { check } from "./support.js";

const studlink = sharedPlace();

const SAVING_GAME = `
local store = game:GetService("DataStoreService"):GetDataStore("Visits")
game.Players.PlayerAdded:Connect(function(player)
	local loaded, count = pcall(store.GetAsync, store, player.UserId)
	player:SetAttribute("Visits", if loaded then (count or 0) + 1 else nil)
end)
game.Players.PlayerRemoving:Connect(function(player)
	if player:GetAttribute("Visits") then store:SetAsync(player.UserId, player:GetAttribute("Visits")) end
end)`;

it("keeps seeded and saved data across rejoins and tests, and out of the file", async () => {
  const visits = () => check(studlink, "server", `return game.Players.Player1:GetAttribute("Visits") or "none"`);
  await studlink.instanceCreate({
    class: "Script",
    parent: "ServerScriptService",
    properties: { Source: SAVING_GAME },
  });
  await studlink.playData({ action: "set", store: "Visits", values: { "-1": 40, other: "never in the file" } });
  await studlink.playStart({ mode: "multiplayer", players: 1, seed: 1 });
  expect(await visits()).toEqual([41]);
  await studlink.playPlayers({ action: "remove", player: "Player1" });
  await studlink.playPlayers({ action: "add" });
  expect(await visits()).toEqual([42]);
  await check(
    studlink,
    "server",
    `game:GetService("MemoryStoreService"):GetHashMap("Locks"):SetAsync("a", 1, 3) task.wait(2)`,
  );
  await studlink.playStop({});
  expect((await studlink.request("play_data", {})).text).toBe(
    'datastore Visits\n  "-1" 42\n  other "never in the file"\nhashmap Locks\n  a 1\n3 in all',
  );

  await studlink.playData({ action: "set", kind: "options", key: "failing", value: ["DataStoreService"] });
  await studlink.playStart({ seed: 1 });
  expect(await visits()).toEqual(["none"]);
  await studlink.playWait({ seconds: 1.5 });
  expect((await studlink.playData({ kind: "hashmap" })).count).toBe(0);
  await studlink.playStop({});

  const path = join(scratchFolder(), "game.rbxlx");
  await studlink.placeSave({ path });
  expect(readFileSync(path, "utf8")).not.toMatch(/never in the file|Headless/);
  expect((await studlink.playData({ action: "clear" })).count).toBe(3);
});

it("pages, and clears only what matches", async () => {
  await studlink.playData({ action: "set", store: "Paged", scope: "one", values: { a: {}, b: [1], c: false } });
  const page = await studlink.playData({ store: "Paged", limit: 2 });
  expect((await studlink.playData({ store: "Paged", cursor: page.cursor })).entries).toMatchObject([{ value: false }]);
  expect((await studlink.playData({ action: "clear", store: "Paged", key: "b" })).count).toBe(1);
  expect((await studlink.playData({ store: "Paged" })).count).toBe(2);
});

it.each([
  [{ store: "Bad", values: { good: 1, ["k".repeat(51)]: 1 } }, "102:"],
  [{ kind: "ordered", store: "Bad", values: { good: 1, half: 0.5 } }, "103:"],
  [{ store: "Bad", values: { gone: null } }, "is null"],
  [{ store: "Bad", key: "a" }, "key and value"],
  [{ values: { a: 1 } }, "Name the datastore"],
  [{ kind: "passes", values: { Bob: [1] } }, "user id or Player1"],
  [{ kind: "passes", values: { Player1: 1 } }, "expected array"],
  [{ kind: "options", values: { constructor: 1 } }, "no option"],
])("refuses to seed %j, and stores none of it", async (args, message) => {
  await expect(studlink.request("play_data", { action: "set", ...args })).rejects.toThrow(message);
  expect((await studlink.playData({ store: "Bad" })).count).toBe(0);
});
