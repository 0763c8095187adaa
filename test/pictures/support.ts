import type { Studlink } from "studlink";
import { expect } from "vitest";
import { decodeImage } from "../../src/scene/render/codecs.js";

export function pixelsOf(image: { data: string }) {
  const { width, height, data } = decodeImage(Buffer.from(image.data, "base64"));
  const at = (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
  /** The strongest channels, such as `r` or `rg`; `dark` or `rgb` for greys. */
  const hueAt = (x: number, y: number) => {
    const most = Math.max(...at(x, y));
    return most < 40 ? "dark" : [..."rgb"].filter((_, channel) => at(x, y)[channel] > most * 0.7).join("");
  };
  const count = (hue: string, [left, top, right, bottom]: number[]) => {
    let found = 0;
    for (let y = top; y < bottom; y++) for (let x = left; x < right; x++) found += Number(hueAt(x, y) === hue);
    return found;
  };
  return { width, height, at, hueAt, count, levelAt: (x: number, y: number) => at(x, y).reduce((a, b) => a + b) / 3 };
}

const PRELUDE = `
local function make(class, parent, properties)
  local instance = Instance.new(class)
  if instance:IsA("BasePart") then instance.Anchored = true end
  if instance:IsA("GuiObject") then instance.BorderSizePixel = 0 end
  for name, value in properties do instance[name] = value end
  instance.Parent = parent
  return instance
end
local V, at = Vector3.new, UDim2.fromOffset
local RED, GREEN, BLUE, WHITE = Color3.new(1, 0, 0), Color3.new(0, 1, 0), Color3.new(0, 0, 1), Color3.new(1, 1, 1)
local stage, screen = workspace:FindFirstChild("Stage"), game.StarterGui:FindFirstChild("Screen")
`;

/** Runs code that has `make`, `V`, `at`, four colours, `stage` and `screen`. */
export async function change(studlink: Studlink, code: string, studio?: string) {
  expect((await studlink.runLuau({ code: PRELUDE + code, studio })).error).toBeUndefined();
}

/** As `change`, on a bare baseplate at noon. The camera looks along -Z at the point (0, 5, 0), from 20 studs. */
export function stage(studlink: Studlink, code: string) {
  return change(
    studlink,
    `if stage then stage:Destroy() screen:Destroy() else workspace.SpawnLocation:Destroy() end
    stage = make("Folder", workspace, {Name = "Stage"})
    screen = make("ScreenGui", game.StarterGui, {Name = "Screen", IgnoreGuiInset = true, ZIndexBehavior = "Sibling"})
    workspace.Terrain:Clear()
    game.Lighting.ClockTime, game.Lighting.FogEnd = 12, 100000
    workspace.CurrentCamera.CFrame = CFrame.new(0, 5, 20)
    ${code}`,
  );
}
