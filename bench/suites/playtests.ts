import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { connect, type Studlink } from "studlink";
import { type Bench, median, type Suite, timeOf, tokensOf } from "../suite.js";

const GAME_SECONDS = 60;

/** Each client asks for a coin every frame, and the server counts them. */
const SERVER = `local coin = Instance.new("RemoteEvent", game.ReplicatedStorage)
game.Players.PlayerAdded:Connect(function(player) Instance.new("IntValue", player).Name = "Coins" end)
coin.OnServerEvent:Connect(function(player) player.Coins.Value += 1 end)`;
const CLIENT = `local coin = game.ReplicatedStorage:WaitForChild("RemoteEvent")
game:GetService("RunService").Heartbeat:Connect(function() coin:FireServer() end)`;

async function startTime(studlink: Studlink, players: number, runs: number): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    times.push(await timeOf(() => studlink.playStart({ players }), 1));
    await studlink.playStop({});
  }
  return median(times);
}

async function measureSmallGame(studlink: Studlink, report: Bench["report"]): Promise<void> {
  await studlink.instanceCreate({ class: "Script", parent: "ServerScriptService", properties: { Source: SERVER } });
  const parent = "StarterPlayer.StarterPlayerScripts";
  await studlink.instanceCreate({ class: "LocalScript", parent, properties: { Source: CLIENT } });
  report({ measure: "First two-player start of a small game", unit: "ms", ours: await startTime(studlink, 2, 1) });
  report({ measure: "Later two-player starts", unit: "ms", ours: await startTime(studlink, 2, 9) });

  const { text } = await studlink.request("play_start", { players: 2 });
  report({ measure: "The reply of play_start", unit: "tokens", ours: tokensOf(text) });
  const waitMs = await timeOf(() => studlink.playWait({ seconds: GAME_SECONDS }), 3);
  report({ measure: "Speed of that game", unit: "x real time", ours: (GAME_SECONDS * 1000) / waitMs });
  const luauMs = await timeOf(() => studlink.runLuau({ code: "return 1", studio: "client" }), 51);
  report({ measure: "run_luau in a client", unit: "ms", ours: luauMs });
  await studlink.playStop({});

  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  for (const starts of [50, 100, 150]) {
    await startTime(studlink, 2, 50);
    collect();
    report({ measure: `Memory after ${starts} more starts`, unit: "MB", ours: process.memoryUsage.rss() / 2 ** 20 });
  }
}

export const suite: Suite = async ({ report, corpus, skip }) => {
  const small = await connect({ headless: true });
  await measureSmallGame(small, report).finally(() => small.close());

  const measure = "Eight-player start of Happy Home in Robloxia";
  if (corpus === undefined) return skip(measure, "there is no folder of public places");
  const home = await connect({ place: join(corpus, "places", "Happy Home in Robloxia.rbxl") });
  report({ measure, unit: "ms", ours: await startTime(home, 8, 3).finally(() => home.close()) });
};
