import type { PluginCalls } from "../../../generated/calls";
import { refOf } from "../../addresses/refs";
import { resolve } from "../../addresses/resolve";
import { pathOf } from "../../addresses/write";
import { copyOf, leftOut, leftOutNote } from "../../instances/copies";
import { asSpatial, boundsOf, describePivot, turned, vectorOf } from "../../instances/geometry";
import { fillTemplate } from "../../instances/naming";
import { affectedOf, ROWS_PER_WRITE } from "../../instances/rows";
import { fail } from "../../runtime/failure";
import { type Call, handler } from "../../runtime/handler";
import { fromOrientation } from "../../values/codecs/cframe";
import { readableText } from "../../values/text";

type Request = PluginCalls["instance_duplicate"]["input"];

const MAX_COPIES = 10_000;
const MAX_NEW_INSTANCES = 500_000;

function copyCount({ count, grid, radius, center, offset }: Request): number {
  const isClear = grid === undefined ? count !== undefined : count === undefined && radius === undefined;
  if (!isClear || (radius === undefined ? center : offset) !== undefined) {
    fail(
      "bad_input",
      "Give one layout: count and offset (a row), grid and offset, or count, radius and center (a circle).",
    );
  }
  return grid === undefined ? (count as number) : grid[0] * grid[1] * grid[2] - 1;
}

/** Where copy number `n`, from 1, goes. */
function layoutOf(original: PVInstance, request: Request, count: number, call: Call): (n: number) => CFrame {
  const { grid, radius, center, offset } = request;
  const pivot = original.GetPivot();
  if (radius !== undefined) {
    const middle = center === undefined ? pivot.Position : vectorOf(center);
    return (n) =>
      fromOrientation(middle, [0, (360 * (n - 1)) / count, 0]).mul(pivot.Rotation.add(new Vector3(radius, 0, 0)));
  }
  const size = offset === undefined ? (boundsOf([original], call)?.size ?? Vector3.zero) : vectorOf(offset);
  if (grid === undefined) return (n) => pivot.add(offset === undefined ? new Vector3(size.X * n, 0, 0) : size.mul(n));
  const [columns, layers] = grid;
  return (n) =>
    pivot.add(size.mul(new Vector3(n % columns, math.floor(n / columns) % layers, math.floor(n / (columns * layers)))));
}

export default handler("instance_duplicate", (args, call) => {
  const original = resolve(args.target);
  const parent = args.parent === undefined ? (original.Parent as Instance) : resolve(args.parent);
  const count = copyCount(args);
  // Copies come from this one, so that a parent inside the original does not grow each of them.
  const template = copyOf(original);
  if (count > MAX_COPIES || count * (1 + template.GetDescendants().size()) > MAX_NEW_INSTANCES) {
    fail("too_large", `At most ${MAX_COPIES} copies and ${MAX_NEW_INSTANCES} new instances can be made at once`);
  }
  const note = leftOutNote(leftOut(original, template));
  const isPlaced =
    original.IsA("PVInstance") || (args.grid ?? args.radius ?? args.offset ?? args.rotation) !== undefined;
  const layout = isPlaced ? layoutOf(asSpatial(original), args, count, call) : undefined;
  const pivotOf = (n: number) =>
    layout &&
    turned(
      layout(n),
      (args.rotation ?? [0, 0, 0]).map((degrees) => degrees * n),
    );
  const nameOf = (n: number) => fillTemplate(args.name ?? "{name}", original.Name, (args.start ?? 1) + n - 1);

  if (args.dry_run) {
    const previews = table.create(math.min(count, ROWS_PER_WRITE), original);
    const { instances } = affectedOf(previews, call, (_, addresses, index) => {
      const pivot = pivotOf(index + 1);
      return {
        name: readableText(nameOf(index + 1)),
        parent: pathOf(parent),
        ...(pivot && describePivot(pivot, addresses)),
      };
    });
    for (const row of instances) row.ref = undefined;
    return { count, instances, note };
  }

  const copies: Instance[] = [];
  for (const n of $range(1, count)) {
    call.pace();
    const copy = template.Clone();
    const pivot = pivotOf(n);
    copy.Name = nameOf(n);
    if (pivot !== undefined) (copy as PVInstance).PivotTo(pivot);
    call.journal.add(copy, parent);
    copies.push(copy);
  }
  const result = affectedOf(copies, call, (copy, addresses) => ({
    ref: refOf(copy),
    ...(copy.IsA("PVInstance") ? describePivot(copy.GetPivot(), addresses) : {}),
  }));
  return { ...result, note };
});
