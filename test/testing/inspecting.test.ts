import { describe, expect, test } from "vitest";
import { statementAt } from "../../src/luau/analysis/statements.js";
import { functionTimes } from "../../src/ops/testing/profile-data.js";
import { HOSTS, setGame, sharedHost, valueIn } from "../support/playtest.js";

const SERVER = `local ping = Instance.new("RemoteEvent") ping.Name = "Ping" ping.Parent = game.ReplicatedStorage
local ask = Instance.new("RemoteFunction") ask.Name = "Ask" ask.Parent = game.ReplicatedStorage
local seen = {}
local function note(player, order)
  local type = typeof(order)
  -- The log point goes on the next statement.
  seen[player] = order
end
ping.OnServerEvent:Connect(function(player, order)
  note(player, order)
  workspace:SetAttribute("Pings", (workspace:GetAttribute("Pings") or 0) + 1)
  if order ~= "quiet" then ping:FireClient(player, "pong", nil, 2) end
end)
ask.OnServerInvoke = function(_, n) return n * 2 end
local function busy() local x = 0 for i = 1, 60000 do x += math.sin(i) end return x end
game:GetService("RunService").Heartbeat:Connect(function() if workspace:GetAttribute("Busy") then busy() end end)`;
const CLIENT = 'game.ReplicatedStorage:WaitForChild("Ping").OnClientEvent:Once(function() print("ponged") end)';

describe.each(HOSTS)("on %s", (host) => {
  const place = sharedHost(host);
  const isStepped = host === "simulated time";
  const start = async () => {
    await setGame(place, { server: SERVER, client: CLIENT });
    await place.playStart({});
  };

  test("trace records remotes both ways and watched changes, and adds nothing to the place", async () => {
    await start();
    const count = () => valueIn(place, "server", "return #game.ReplicatedStorage:GetDescendants()");
    const before = await count();
    await place.trace({
      action: "start",
      watch: [{ target: "Workspace", attributes: ["Pings"], properties: ["gravity"] }],
    });
    await valueIn(place, "client", "game.ReplicatedStorage.Ping:FireServer({ item = workspace })");
    await place.playWait({ log: "ponged" });
    await valueIn(place, "client", "game.ReplicatedStorage.Ask:InvokeServer(21)");
    await valueIn(place, "server", "workspace.Gravity = 50");
    const { result, text } = await place.request("trace", { action: "stop" });
    expect(text).toMatch(/Player1>server ReplicatedStorage.Ping fire\(.*item.*Workspace.*\) 13 B/);
    expect(text).toMatch(/server>Player1 ReplicatedStorage.Ping fire\("pong", \w+, 2\)/);
    expect(text).toContain('server Workspace attribute "Pings" = 1');
    expect(text).toContain('server Workspace property "Gravity" = 50');
    const calls = result.events
      .filter(({ target }) => target.endsWith("Ask"))
      .map(({ kind, values }) => `${kind} ${values}`);
    expect(calls).toEqual(isStepped ? ["invoke 21", "return 42"] : []);
    expect(text.includes("not recorded: RemoteFunction")).toBe(!isStepped);
    expect(await count()).toBe(before);
    await expect(place.trace({ action: "get" })).rejects.toThrow("No trace is running");
  });

  test("a trace is bounded, and its totals count everything", async () => {
    await start();
    await expect(
      place.trace({ action: "start", watch: [{ target: "Workspace", properties: ["Gravty"] }] }),
    ).rejects.toThrow("Gravty");
    await place.trace({ action: "start", filter: "ping" });
    const flood =
      'for _ = 1, 2100 do game.ReplicatedStorage.Ping:FireServer("quiet") end game.ReplicatedStorage.Ping:FireServer("quiet", ("x"):rep(5000))';
    await valueIn(place, "client", flood);
    await place.playWait({ condition: 'workspace:GetAttribute("Pings") == 2101' });
    const { events, total, dropped, remotes } = await place.trace({ action: "get", limit: 2 });
    expect({ total, dropped, count: remotes[0].count }).toEqual({ total: 2000, dropped: 101, count: 2101 });
    expect(events.map(({ values }) => values)).toEqual([["quiet"], undefined]);
  });

  test("profile finds the busy function, and names what the host lacks", async () => {
    await start();
    await valueIn(place, "server", 'workspace:SetAttribute("Busy", true)');
    const { functions, scene, memoryMb, unavailable } = await place.profile({ seconds: 0.5 });
    expect(functions[0]).toMatchObject({ at: "ServerScriptService.Main:15", name: "busy" });
    expect(scene.humanoids).toBe(1);
    expect(memoryMb.total).toBeGreaterThan(0);
    expect(unavailable).toContain("Stats.PhysicsStepTime");
    expect((await place.profile({ seconds: 0.1, studio: "client" })).role).toBe("client1");
    await place.playStop({});
    expect(await place.profile({})).toMatchObject({ role: "edit", functions: [], scene: { humanoids: 0 } });
  });

  test("a log point gives the stack and variables, and leaves the script as it was", async () => {
    await setGame(place, { server: SERVER, client: CLIENT });
    const target = "ServerScriptService.Main";
    const { points } = await place.breakpoints({ action: "add", target, line: 6, condition: "order.item" });
    expect(points).toMatchObject([{ script: target, line: 7 }]);
    await place.breakpoints({ action: "add", target, line: 14, values: ["n + 1", 'n.."é"', "nope.x"] });
    await place.playStart({});
    const fire = "game.ReplicatedStorage.Ping:FireServer";
    await valueIn(place, "client", `${fire}(5) ${fire}({ item = workspace, 1 }) ${fire}({ item = workspace })`);
    await place.playWait({ condition: 'workspace:GetAttribute("Pings") == 3' });
    await place.playStop({});
    const { hits } = await place.breakpoints({ action: "get" });
    expect(hits.at(-1)).toMatchObject({
      role: "server",
      stack: [`${target}:7 in note`, `${target}:10`],
      values: [
        { name: "type", value: '"table"' },
        { name: "order", value: "{item=Workspace}" },
        { name: "player", value: "Players.Player1" },
        { name: "seen", value: "{[Players.Player1]={1}}" },
      ],
    });
    expect(hits[0].values.at(-1)?.value).toContain("attempt to index nil");
    expect(hits).toHaveLength(2);
    expect(await valueIn(place, "edit", "return game.ServerScriptService.Main.Source")).toBe(SERVER);
    expect((await place.breakpoints({ action: "remove" })).points).toEqual([]);
    await expect(place.breakpoints({ action: "add", target, line: 99 })).rejects.toThrow("no statement");
    await expect(place.breakpoints({ action: "add", target, line: 3, condition: "1) or (2" })).rejects.toThrow(
      "not a Luau expression",
    );
  });
});

test("a statement sees its own locals, and only the outer ones that its function uses", () => {
  const source =
    "local a, b = 1, 2\nfunction t:m(c)\n  for i, d in a do\n\t\tlocal e = d\n    print(e) local f\n  end\nend";
  expect(statementAt(source, 5)).toEqual({ line: 5, column: 5, variables: ["e", "d", "i", "c", "self", "a"] });
});

test("Studio's profile counts built-ins as their caller's time, recursion once, and plugins not at all", () => {
  const node = (TotalDuration, FunctionIds = [], NodeIds = []) => ({ TotalDuration, FunctionIds, NodeIds });
  const data = {
    Version: 2,
    Categories: [{ Name: "Heartbeat", NodeId: 1 }],
    Nodes: [
      node(9000, [1, 4], [2, 6]),
      node(5000, [2], [3]),
      node(5000, [2], [4]),
      node(3000, [3], [5]),
      node(1000),
      node(4000),
    ],
    Functions: [
      { Name: "Script" },
      { Source: "Workspace.Script", Line: 3 },
      { Source: "[C]" },
      { Source: "Tool", Flags: 2 },
    ],
  };
  expect(functionTimes(JSON.stringify(data))).toEqual([{ at: "Workspace.Script:3", selfMs: 5, totalMs: 5 }]);
});
