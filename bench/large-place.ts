import { join } from "node:path";
import { connect } from "studlink";

/** Each zone is 1,001 instances, 20 of them scripts of 200 lines. One script in a hundred holds the word `needle`. */
const BUILD = `
local body = string.rep("local function step(part, dt)\\n\\tpart.CFrame *= CFrame.new(0, dt, 0)\\n\\treturn part\\nend\\n", 50)
for z = 1, args.zones do
  local zone = Instance.new("Folder")
  zone.Name = "Zone" .. z
  for m = 1, 20 do
    local model = Instance.new("Model", zone)
    model.Name = m <= 10 and "Tree" or "House" .. m
    for p = 1, 48 do
      Instance.new("Part", model).Name = p == 1 and "Door" or p <= 24 and "Wall" or "Brick" .. p
    end
    Instance.new("Script", model).Source = body .. \`print({z}, {m}, "{if m == 1 and z % 5 == 0 then "needle" else "hay"}")\`
  end
  zone.Parent = workspace
  task.wait()
end`;

/** Saves a generated place of about `thousands` thousand instances, and returns its path. */
export async function buildLargePlace(folder: string, thousands: number): Promise<string> {
  const path = join(folder, `${thousands}k.rbxl`);
  await using builder = await connect({ headless: true });
  await builder.runLuau({ code: BUILD, args: { zones: thousands }, undo: false });
  await builder.placeSave({ path });
  return path;
}
