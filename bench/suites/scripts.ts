import { connect } from "studlink";
import { type Suite, timeOf, tokensOf } from "../suite.js";

const BUILD_PLACE = `
local body = string.rep("local function step(part, dt)\\n\\tpart.CFrame *= CFrame.new(0, dt, 0)\\n\\treturn part\\nend\\n", 50)
for index = 1, 2000 do
  local model = Instance.new("Model")
  model.Name = "Model" .. index
  for _ = 1, 48 do Instance.new("Part", model) end
  local code = Instance.new("Script", model)
  code.Source = body .. \`print({index}, "{if index % 100 == 0 then "needle" else "hay"}")\`
  model.Parent = workspace
end`;

export const suite: Suite = async ({ report }) => {
  const studlink = await connect({ headless: true });
  try {
    await studlink.runLuau({ code: BUILD_PLACE, undo: false });
    const time = async (what: string, work: () => Promise<unknown>, runs?: number): Promise<void> =>
      report({ measure: `${what}, 2,000 scripts among 100,000 instances`, unit: "ms", ours: await timeOf(work, runs) });
    await time("First script_search", () => studlink.scriptSearch({ query: "needle" }), 1);
    await time("Later script_search", () => studlink.scriptSearch({ query: "needle" }));
    await time("script_search by pattern", () => studlink.scriptSearch({ query: "ne+dle\\b", regex: true }));
    await time("script_validate", () => studlink.scriptValidate({}), 1);
    const { text } = await studlink.request("script_search", { query: "needle" });
    report({ measure: "script_search with 20 matches", unit: "tokens", ours: tokensOf(text) });
  } finally {
    await studlink.close();
  }
};
