import { connect } from "studlink";
import { type Suite, timeOf } from "../suite.js";

const size = [1024, 1024];

const MAKE_TREE = `local tree = Instance.new("Model", game.ServerStorage)
tree.Name = "Tree"
for _, piece in { { Vector3.new(1.5, 8, 1.5), 4 }, { Vector3.one * 8, 11 } } do
  local part = Instance.new("Part", tree)
  part.Anchored, part.Size, part.Position = true, piece[1], Vector3.yAxis * piece[2]
end`;

export const suite: Suite = async ({ report }) => {
  const studlink = await connect({ headless: true });
  try {
    await studlink.runLuau({ code: MAKE_TREE });
    // Once each, since the first rays over new terrain are the dear ones.
    const generating = await timeOf(() => studlink.terrain({ action: "generate", size }), 1);
    report({ measure: "Generate 1024 by 1024 studs of terrain", unit: "ms", ours: generating });
    const scattering = await timeOf(async () => {
      const { count } = await studlink.scatter({ target: "ServerStorage.Tree", count: 1000, size, scale: [0.8, 1.3] });
      if (count !== 1000) throw new Error(`Only ${count} trees were placed.`);
    }, 1);
    report({ measure: "Scatter 1,000 models on it", unit: "ms", ours: scattering });
  } finally {
    await studlink.close();
  }
};
