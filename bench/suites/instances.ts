import { join } from "node:path";
import { connect, type Studlink } from "studlink";
import { hasPeer, startPeer } from "../peers/peer.js";
import { type Bench, median, type Suite, timeOf, tokensOf } from "../suite.js";

const PER_ZONE = 1000;

const BUILD = `
for z = 1, args.zones do
  local zone = Instance.new("Folder")
  zone.Name = "Zone" .. z
  for m = 1, 20 do
    local model = Instance.new("Model", zone)
    model.Name = m <= 10 and "Tree" or "House" .. m
    for p = 1, 48 do
      Instance.new("Part", model).Name = p == 1 and "Door" or p <= 24 and "Wall" or "Brick" .. p
    end
    Instance.new("Script", model)
  end
  zone.Parent = workspace
  task.wait()
end`;

// The same jobs as a plain plugin does them: one walk, and a full path for each result.
const plainFind = (test: string): string => `
local found = {}
for _, instance in game:GetDescendants() do
  if ${test} then
    table.insert(found, {name = instance.Name, class = instance.ClassName, path = instance:GetFullName()})
  end
end
return game:GetService("HttpService"):JSONEncode(found)`;

const PLAIN_TREE = `
local function node(instance, depth)
  local children = {}
  for _, child in depth > 0 and instance:GetChildren() or {} do table.insert(children, node(child, depth - 1)) end
  return {name = instance.Name, class = instance.ClassName, path = instance:GetFullName(), children = children}
end
return game:GetService("HttpService"):JSONEncode(node(workspace, 3))`;

const plainSet = (value: number): string => `
local results = {}
for _, instance in workspace:GetDescendants() do
  if instance.ClassName == "Part" and instance.Name == "Wall" then
    local ok = pcall(function() instance.Transparency = ${value} end)
    table.insert(results, {path = instance:GetFullName(), ok = ok})
  end
end
return game:GetService("HttpService"):JSONEncode(results)`;

const WATCH_FRAMES = `
local last = os.clock()
_G.longestFrame = 0
_G.watch = game:GetService("RunService").Heartbeat:Connect(function()
  _G.longestFrame = math.max(_G.longestFrame, os.clock() - last)
  last = os.clock()
end)`;

interface Job {
  name: string;
  ours(): Promise<{ text: string }>;
  plain(): string;
  chrrxs(): [tool: string, args: Record<string, unknown>];
}

function jobsOn(place: Studlink): Job[] {
  let sets = 0;
  const nextValue = (): number => ++sets / 64;
  const find = (name: string, args: object, test: string, query: string, searchType: string): Job => ({
    name,
    ours: () => place.request("instance_find", args),
    plain: () => plainFind(test),
    chrrxs: () => ["search_objects", { query, searchType }],
  });
  return [
    find("Find by name", { name: "Door" }, 'instance.Name == "Door"', "Door", "name"),
    find("Find by part of a name", { name: "*oor*" }, 'instance.Name:lower():find("oor", 1, true)', "oor", "name"),
    find("Find by class", { class: "Script" }, 'instance:IsA("Script")', "Script", "class"),
    {
      name: "Tree of depth 3",
      ours: () => place.request("instance_children", { target: "Workspace", depth: 3 }),
      plain: () => PLAIN_TREE,
      chrrxs: () => ["get_project_structure", { path: "game.Workspace", maxDepth: 3 }],
    },
    {
      name: "Bulk set on 46%",
      ours: () =>
        place.request("instance_bulk", { action: "set", name: "Wall", properties: { Transparency: nextValue() } }),
      plain: () => plainSet(nextValue()),
      // It has no tool for this, so its users write the loop.
      chrrxs: () => [
        "execute_luau",
        {
          code: `for _, i in workspace:GetDescendants() do if i.Name == "Wall" then i.Transparency = ${nextValue()} end end`,
        },
      ],
    },
  ];
}

async function longestFrame(place: Studlink, work: () => Promise<unknown>): Promise<number> {
  await place.runLuau({ code: WATCH_FRAMES, undo: false });
  await work();
  const { values } = await place.runLuau({
    code: "task.wait() _G.watch:Disconnect() return _G.longestFrame",
    undo: false,
  });
  return Number(values[0]) * 1000;
}

async function measure(bench: Bench, zones: number): Promise<void> {
  const path = join(bench.scratch, `${zones}.rbxl`);
  const builder = await connect({ headless: true });
  await builder.runLuau({ code: BUILD, args: { zones }, undo: false });
  await builder.placeSave({ path });
  await builder.close();

  const place = await connect({ place: path });
  const size = (zones * PER_ZONE).toLocaleString("en-US");
  const peer = hasPeer("chrrxs") ? await startPeer("chrrxs", { scratch: bench.scratch, place: path }) : undefined;
  if (peer === undefined) bench.skip("Chrrxs", "STUDLINK_PEERS does not hold it");
  try {
    for (const { name, ours, plain, chrrxs } of jobsOn(place)) {
      const measure = `${name}, ${size} instances`;
      const others: Record<string, number> = { "plain walk": await timeOf(() => place.runLuau({ code: plain() })) };
      if (peer) others.Chrrxs = await timeOf(() => peer.call(...chrrxs()), 3);
      bench.report({ measure, unit: "ms", ours: await timeOf(ours), others });
      if (zones < 100) continue;
      const gaps: number[] = [];
      for (let run = 0; run < 3; run++) gaps.push(await longestFrame(place, ours));
      bench.report({ measure, unit: "longest gap between frames, ms (17 when idle)", ours: median(gaps) });
      const theirs = peer && { Chrrxs: tokensOf(await peer.call(...chrrxs())) };
      bench.report({ measure, unit: "tokens of the first reply", ours: tokensOf((await ours()).text), others: theirs });
    }
  } finally {
    await peer?.close();
    await place.close();
  }
}

export const suite: Suite = async (bench) => {
  for (const zones of [10, 100]) await measure(bench, zones);
  if (bench.corpus === undefined) return bench.skip("Happy Home in Robloxia", "STUDLINK_CORPUS is not set");
  const home = await connect({ place: join(bench.corpus, "places", "Happy Home in Robloxia.rbxl") });
  const tree = (): Promise<{ text: string }> => home.request("instance_children", { depth: 100 });
  const measured = "The whole tree of Happy Home in Robloxia";
  bench.report({ measure: measured, unit: "ms, first call", ours: await timeOf(tree, 1) });
  bench.report({ measure: measured, unit: "tokens", ours: tokensOf((await tree()).text) });
  await home.close();
};
