import { resolveAll } from "../../addresses/resolve";
import { AddressWriter } from "../../addresses/write";
import { boundsOf, turned, vectorOf } from "../../instances/geometry";
import { slice } from "../../instances/lists";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import { listed, nearestInBox, rounded } from "../../space/measures";
import { applyFilter } from "../../space/params";

const DEFAULT_LIMIT = 50;

export default handler("spatial_query", (args, call) => {
  const { radius, size } = args;
  if ((args.target === undefined) === (args.center === undefined)) fail("bad_input", "Give either center or target");
  if (radius !== undefined && size) fail("bad_input", "Give radius or size, not both");
  if (args.rotation && !size) fail("bad_input", "rotation turns a box, so it needs size");
  const targets = resolveAll(args.target ?? [], () => call.pace());
  const bounds = boundsOf(targets, call);
  const center = args.center
    ? vectorOf(args.center)
    : (bounds?.center ?? fail("bad_input", "The target holds no parts"));
  if (radius === undefined && !size) {
    const half = (bounds ?? fail("bad_input", "Give radius or size with center")).size.div(2);
    const [min, max] = [listed(center.sub(half)), listed(center.add(half))];
    return { bounds: { center: listed(center), size: listed(half.mul(2)), min, max } };
  }

  const params = new OverlapParams();
  applyFilter(params, args, call, targets);
  const workspace = game.GetService("Workspace");
  const found = size
    ? workspace.GetPartBoundsInBox(turned(new CFrame(center), args.rotation ?? [0, 0, 0]), vectorOf(size), params)
    : workspace.GetPartBoundsInRadius(center, radius as number, params);
  const ranked = found.map((part) => {
    call.pace();
    const distance = rounded(nearestInBox(part.CFrame, part.Size, center).sub(center).Magnitude);
    return { part, distance, toMiddle: part.Position.sub(center).Magnitude };
  });
  ranked.sort((a, b) => (a.distance === b.distance ? a.toMiddle < b.toMiddle : a.distance < b.distance));

  const first = args.cursor ?? 0;
  const addresses = new AddressWriter(() => call.pace());
  const parts = slice(ranked, first, args.limit ?? DEFAULT_LIMIT).map(({ part, distance }) => {
    call.pace();
    return { instance: addresses.summaryOf(part), distance, position: listed(part.Position), size: listed(part.Size) };
  });
  const shown = first + parts.size();
  return { total: ranked.size(), parts, cursor: shown < ranked.size() && !parts.isEmpty() ? shown : undefined };
});
