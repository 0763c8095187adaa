import type { Vector3 } from "../../core/values.js";
import { type Bounds, contains, grown, intersects, reachOf, union } from "./bounds.js";

class TreeNode<T> {
  parent: TreeNode<T> | undefined = undefined;
  count = 1;

  /** A leaf has an item, and a branch both children. */
  constructor(
    public bounds: Bounds,
    readonly item: T | undefined,
    public left: TreeNode<T> | undefined,
    public right: TreeNode<T> | undefined,
  ) {}
}

/** A ray, or a box with half the size `reach` that slides along it. `direction` has length 1. */
export interface Sweep {
  origin: Vector3;
  direction: Vector3;
  length: number;
  reach?: Vector3;
}

/** What has moved once will move again, and stays in its leaf while it is within this many studs. */
const SLACK = 2;
const MAX_SHARE_OF_ONE_CHILD = 0.85;
const NO_REACH: Vector3 = [0, 0, 0];

function refit<T>(node: TreeNode<T>): TreeNode<T> {
  const [left, right] = [node.left as TreeNode<T>, node.right as TreeNode<T>];
  left.parent = node;
  right.parent = node;
  node.bounds = union(left.bounds, right.bounds);
  node.count = left.count + right.count;
  return node;
}

function branch<T>(left: TreeNode<T>, right: TreeNode<T>): TreeNode<T> {
  return refit(new TreeNode<T>(left.bounds, undefined, left, right));
}

/** Halves the leaves along the axis on which their centres spread most. */
function build<T>(leaves: TreeNode<T>[]): TreeNode<T> {
  if (leaves.length <= 2) return leaves.length === 1 ? leaves[0] : branch(leaves[0], leaves[1]);
  let [axis, widest] = [0, 0];
  for (let each = 0; each < 3; each++) {
    let [low, high] = [Infinity, -Infinity];
    for (const { bounds } of leaves) {
      low = Math.min(low, bounds[each] + bounds[each + 3]);
      high = Math.max(high, bounds[each] + bounds[each + 3]);
    }
    if (high - low > widest) [axis, widest] = [each, high - low];
  }
  leaves.sort((a, b) => a.bounds[axis] + a.bounds[axis + 3] - b.bounds[axis] - b.bounds[axis + 3]);
  const half = leaves.length >> 1;
  return branch(build(leaves.slice(0, half)), build(leaves.slice(half)));
}

function leavesOf<T>(node: TreeNode<T>, found: TreeNode<T>[] = []): TreeNode<T>[] {
  if (node.left && node.right) return leavesOf(node.right, leavesOf(node.left, found));
  found.push(node);
  return found;
}

function growth(bounds: Bounds, added: Bounds): number {
  const [before, after] = [reachOf(bounds), reachOf(union(bounds, added))];
  return after[0] + after[1] + after[2] - before[0] - before[1] - before[2];
}

/** A spatial index of things that come, move and go. It finds those that may be in a region or on a ray. */
export class BoundsTree<T> {
  #root: TreeNode<T> | undefined;
  readonly #leaves = new Map<T, TreeNode<T>>();

  constructor(items: readonly T[], boundsOf: (item: T) => Bounds) {
    for (const item of items) this.#leaves.set(item, new TreeNode(boundsOf(item), item, undefined, undefined));
    if (items.length > 0) this.#root = build([...this.#leaves.values()]);
  }

  get bounds(): Bounds | undefined {
    return this.#root?.bounds;
  }

  /** Adds the item, or moves it. */
  set(item: T, bounds: Bounds): void {
    const old = this.#leaves.get(item);
    if (old && contains(old.bounds, bounds)) return;
    this.delete(item);
    const leaf = new TreeNode(old ? grown(bounds, SLACK) : bounds, item, undefined, undefined);
    this.#leaves.set(item, leaf);
    let sibling = this.#root;
    while (sibling?.left && sibling.right) {
      const { left, right } = sibling;
      sibling = growth(left.bounds, bounds) <= growth(right.bounds, bounds) ? left : right;
    }
    this.#replace(sibling, sibling?.parent, sibling ? branch(sibling, leaf) : leaf);
  }

  delete(item: T): void {
    const leaf = this.#leaves.get(item);
    if (leaf === undefined) return;
    this.#leaves.delete(item);
    const { parent } = leaf;
    if (parent === undefined) this.#root = undefined;
    else this.#replace(parent, parent.parent, (parent.left === leaf ? parent.right : parent.left) as TreeNode<T>);
  }

  within(bounds: Bounds): T[] {
    const found: T[] = [];
    const stack = this.#root ? [this.#root] : [];
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      if (!intersects(node.bounds, bounds)) continue;
      if (node.left && node.right) stack.push(node.right, node.left);
      else found.push(node.item as T);
    }
    return found;
  }

  /** Visits what may lie on the sweep, roughly nearest first. `visit` returns how far it is still worth looking. */
  along({ origin, direction, length, reach = NO_REACH }: Sweep, visit: (item: T) => number): void {
    const [x, y, z] = origin;
    const [rx, ry, rz] = reach;
    // Finite, since zero times infinity would lose a ray that runs along a face.
    const perX = 1 / (direction[0] || 1e-30);
    const perY = 1 / (direction[1] || 1e-30);
    const perZ = 1 / (direction[2] || 1e-30);
    let limit = length;
    const stack = this.#root ? [this.#root] : [];
    for (let node = stack.pop(); node !== undefined; node = stack.pop()) {
      const { bounds: b, left, right } = node;
      const x0 = (b[0] - rx - x - 1e-6) * perX;
      const x1 = (b[3] + rx - x + 1e-6) * perX;
      const y0 = (b[1] - ry - y - 1e-6) * perY;
      const y1 = (b[4] + ry - y + 1e-6) * perY;
      const z0 = (b[2] - rz - z - 1e-6) * perZ;
      const z1 = (b[5] + rz - z + 1e-6) * perZ;
      const enter = Math.max(0, Math.min(x0, x1), Math.min(y0, y1), Math.min(z0, z1));
      if (!(enter <= Math.min(limit, Math.max(x0, x1), Math.max(y0, y1), Math.max(z0, z1)))) continue;
      if (left === undefined || right === undefined) limit = visit(node.item as T);
      else if (progress(left.bounds, direction) < progress(right.bounds, direction)) stack.push(right, left);
      else stack.push(left, right);
    }
  }

  /** Puts `node` where `old` was under `parent`, then rebuilds the highest branch that has grown lopsided. */
  #replace(old: TreeNode<T> | undefined, parent: TreeNode<T> | undefined, node: TreeNode<T>): void {
    node.parent = parent;
    if (parent === undefined) this.#root = node;
    else if (parent.left === old) parent.left = node;
    else parent.right = node;
    let lopsided: TreeNode<T> | undefined;
    for (let above = parent; above !== undefined; above = above.parent) {
      const share = (above.left as TreeNode<T>).count / refit(above).count;
      if (Math.max(share, 1 - share) > MAX_SHARE_OF_ONE_CHILD) lopsided = above;
    }
    if (lopsided) this.#replace(lopsided, lopsided.parent, build(leavesOf(lopsided)));
  }
}

function progress(b: Bounds, direction: Vector3): number {
  return (b[0] + b[3]) * direction[0] + (b[1] + b[4]) * direction[1] + (b[2] + b[5]) * direction[2];
}
