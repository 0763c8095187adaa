import type { Vector2 } from "../../core/values.js";
import type { SceneNode } from "./nodes.js";
import { drawTag } from "./sheet.js";
import type { WorldView } from "./world.js";

const STEP = 4;
const MOST_MARKS = 30;
/** Marks nearer than this would cover each other. */
const SPACING = 24;

/** The outermost model or part that holds `part`, below any of `targets`. A lone target stands for its pieces. */
function ownerOf(part: SceneNode, targets: readonly SceneNode[]): SceneNode | undefined {
  let owner = part;
  for (let node: SceneNode | undefined = part; node; node = node.parent) {
    if (targets.includes(node)) return targets.length > 1 && node.className !== "Workspace" ? node : owner;
    if (node.className !== "Folder") owner = node;
  }
  return undefined;
}

/** Numbers the largest things that are seen. `marked` holds them by number from 1, across the views of a sheet. */
export function drawMarks(view: WorldView, targets: readonly SceneNode[], marked: SceneNode[]): void {
  const areas = new Map<SceneNode, Vector2[]>();
  for (let y = STEP * 3; y < view.height - STEP * 3; y += STEP) {
    for (let x = STEP * 3; x < view.width - STEP * 3; x += STEP) {
      const body = view.bodyAt(x, y);
      const owner = body && ownerOf(body.node, targets);
      if (owner) (areas.get(owner) ?? areas.set(owner, []).get(owner))?.push([x, y]);
    }
  }
  const taken: Vector2[] = [];
  for (const [owner, points] of [...areas].sort((a, b) => b[1].length - a[1].length).slice(0, MOST_MARKS)) {
    const [midX, midY] = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const fromMiddle = ([x, y]: Vector2): number => (x - midX) ** 2 + (y - midY) ** 2;
    const spot = points
      .sort((a, b) => fromMiddle(a) - fromMiddle(b))
      .find(([x, y]) => taken.every((other) => Math.hypot(x - other[0], y - other[1]) >= SPACING));
    if (spot === undefined) continue;
    taken.push(spot);
    if (!marked.includes(owner)) marked.push(owner);
    drawTag(view.canvas, String(marked.indexOf(owner) + 1), spot, 0.5, [0.8, 0.05, 0.35]);
  }
}
