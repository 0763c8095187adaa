import { join } from "node:path";
import { connect } from "studlink";
import { type Suite, timeOf } from "../suite.js";

const TEN_TIMES = `local parts = workspace:QueryDescendants("Part, WedgePart")
for copy = 1, 9 do
  for _, part in parts do
    local twin = Instance.fromExisting(part)
    twin.CFrame += Vector3.new((copy % 3 - 1) * 70, 0, (copy // 3 - 1) * 70 + 35)
    twin.Parent = workspace
  end
end`;

export const suite: Suite = async ({ corpus, report, skip }) => {
  if (corpus === undefined) return skip("Pictures", "there is no corpus");
  const studlink = await connect({ place: join(corpus, "places", "Happy Home in Robloxia.rbxl") });
  const measure = async (what: string, runs: number): Promise<void> => {
    const ours = await timeOf(() => studlink.viewportScreenshot({}), runs);
    report({ measure: `Happy Home at 1280x720 with shadows: ${what}`, unit: "ms", ours });
  };
  try {
    await studlink.instanceSet({ target: "Lighting", properties: { GlobalShadows: true } });
    await measure("the first picture", 1);
    await measure("later pictures", 5);
    await studlink.runLuau({ code: TEN_TIMES, undo: false });
    await measure("ten times the parts", 3);
  } finally {
    await studlink.close();
  }
};
