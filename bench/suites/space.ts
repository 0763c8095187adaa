import { join } from "node:path";
import { connect } from "studlink";
import { median, type Suite, timeOf } from "../suite.js";

const PLACE = "Happy Home in Robloxia.rbxl";
const RAYS = 200_000;
const WALK_SECONDS = 30;

const HOUSE = "local house = Vector3.new(-285, 40, -194)";

const CAST_RAYS = `${HOUSE}
local random, origins, directions = Random.new(1), {}, {}
for index = 1, ${RAYS} do
  origins[index] = house + Vector3.new(random:NextNumber(-100, 100), random:NextNumber(3, 40), random:NextNumber(-100, 100))
  directions[index] = random:NextUnitVector() * 200
end
local began = os.clock()
for index, origin in origins do
  workspace:Raycast(origin, directions[index])
end
return ${RAYS} / (os.clock() - began)`;

// Between points on a ring around the house, so that every path has to go round or through it.
const FIND_PATHS = `${HOUSE}
local times = {}
for turn = 0, 20 do
  local offset = CFrame.Angles(0, turn * 0.9, 0) * Vector3.new(70, 0, 0)
  local function onGround(point)
    return workspace:Raycast(point + Vector3.yAxis * 100, Vector3.yAxis * -200).Position
  end
  local path, began = game:GetService("PathfindingService"):CreatePath(), os.clock()
  path:ComputeAsync(onGround(house + offset), onGround(house - offset))
  table.insert(times, (os.clock() - began) * 1000)
  assert(turn > 0 or path.Status == Enum.PathStatus.Success, "no first path")
end
return times`;

const WANDER = `${HOUSE}
local character = script.Parent
local humanoid, random = character:WaitForChild("Humanoid"), Random.new(game.Players.LocalPlayer.UserId)
while true do
  humanoid:MoveTo(house + Vector3.new(random:NextNumber(-90, 90), 0, random:NextNumber(-90, 90)))
  task.wait(1.5)
end`;

export const suite: Suite = async ({ corpus, report, skip }) => {
  if (corpus === undefined) return skip("rays, paths and walking", "they need the public places");
  const studlink = await connect({ place: join(corpus, "places", PLACE) });
  try {
    const times = (await studlink.runLuau({ code: FIND_PATHS })).values[0] as number[];
    report({ measure: "First path in Happy Home", unit: "ms", ours: times[0] });
    report({ measure: "Later paths in Happy Home", unit: "ms", ours: median(times.slice(1)) });
    const [rate] = (await studlink.runLuau({ code: CAST_RAYS })).values as number[];
    report({ measure: "Rays from Luau in Happy Home", unit: "a second", ours: rate });

    const parent = "StarterPlayer.StarterCharacterScripts";
    await studlink.instanceCreate({ class: "LocalScript", parent, properties: { Source: WANDER } });
    await studlink.playStart({ players: 2, seed: 1 });
    const ms = await timeOf(() => studlink.playWait({ seconds: WALK_SECONDS }), 3);
    report({ measure: "Two walking players in Happy Home", unit: "times real time", ours: (WALK_SECONDS * 1000) / ms });
  } finally {
    await studlink.close();
  }
};
