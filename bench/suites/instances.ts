import { join } from "node:path";
import { connect, type Studlink } from "studlink";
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

type Job = [name: string, ours: () => Promise<{ text: string }>, plain: () => string];

function jobsOn(place: Studlink): Job[] {
  let sets = 0;
  const nextValue = (): number => ++sets / 64;
  const find = (args: object) => (): Promise<{ text: string }> => place.request("instance_find", args);
  return [
    ["Find by name", find({ name: "Door" }), () => plainFind('instance.Name == "Door"')],
    ["Find by part of a name", find({ name: "*oor*" }), () => plainFind('instance.Name:lower():find("oor", 1, true)')],
    ["Find by class", find({ class: "Script" }), () => plainFind('instance:IsA("Script")')],
    ["Tree of depth 3", () => place.request("instance_children", { target: "Workspace", depth: 3 }), () => PLAIN_TREE],
    [
      "Bulk set on 46%",
      () => place.request("instance_bulk", { action: "set", name: "Wall", properties: { Transparency: nextValue() } }),
      () => plainSet(nextValue()),
    ],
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
  for (const [name, ours, plain] of jobsOn(place)) {
    const runPlain = async (): Promise<string> => String((await place.runLuau({ code: plain() })).values[0]);
    const measure = `${name}, ${size} instances`;
    bench.report({ measure, unit: "ms", ours: await timeOf(ours), others: { "plain walk": await timeOf(runPlain) } });
    if (zones < 100) continue;
    const frames: number[] = [];
    for (let run = 0; run < 3; run++) frames.push(await longestFrame(place, ours));
    bench.report({ measure, unit: "longest frame, ms", ours: median(frames) });
    bench.report({ measure, unit: "tokens", ours: tokensOf((await ours()).text) });
  }
  await place.close();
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
