import { addressOf } from "../../addresses/write";
import { asSpatial, boundsOf, describePivot, turned, vectorOf } from "../../instances/geometry";
import { outermost } from "../../instances/hierarchy";
import { affectedOf } from "../../instances/rows";
import { chosenBy } from "../../instances/search";
import { fail } from "../../runtime/failure";
import { type Call, handler } from "../../runtime/handler";
import { decodeAs } from "../../values/decode";

const HEIGHTS = { center: 0, centre: 0, base: -0.5, bottom: -0.5, top: 0.5 };

function pivotAt(instance: PVInstance, at: keyof typeof HEIGHTS, call: Call): CFrame {
  const { center, size } = boundsOf([instance], call) ?? fail("bad_input", `${addressOf(instance)} has no parts`);
  return instance.GetPivot().Rotation.add(center.add(new Vector3(0, size.Y * HEIGHTS[at], 0)));
}

/** A model with a primary part takes that part's pivot as its own. */
function placePivot(instance: BasePart | Model, pivot: CFrame, call: Call): void {
  const part = instance.IsA("Model") ? instance.PrimaryPart : instance;
  if (part === undefined) call.journal.setProperty(instance, "WorldPivot", pivot);
  else call.journal.setProperty(part, "PivotOffset", part.CFrame.ToObjectSpace(pivot));
}

/** A position alone keeps the pivot's rotation. */
function destinationOf(to: unknown): (pivot: CFrame) => CFrame {
  if (to === undefined) return (pivot) => pivot;
  const [isPosition, position] = pcall(() => decodeAs({ name: "Vector3" }, to) as Vector3);
  if (isPosition) return (pivot) => pivot.Rotation.add(position);
  const frame = decodeAs({ name: "CFrame" }, to) as CFrame;
  return () => frame;
}

export default handler("instance_pivot", (args, call) => {
  const { at, to, offset = [0, 0, 0], rotation = [0, 0, 0] } = args;
  const moves = (to ?? args.offset ?? args.rotation) !== undefined;
  const chosen = chosenBy(args, call);
  const instances = (moves ? outermost(chosen, call) : chosen).map(asSpatial);
  const destination = destinationOf(to);
  const plans = instances.map((instance) => {
    call.pace();
    const pivot = at === undefined ? instance.GetPivot() : pivotAt(instance, at, call);
    return { pivot, moved: moves ? turned(destination(pivot), rotation).add(vectorOf(offset)) : pivot };
  });
  if (args.dry_run)
    return affectedOf(instances, call, (_, addresses, index) => describePivot(plans[index].moved, addresses));
  instances.forEach((instance, index) => {
    call.pace();
    if (at !== undefined) placePivot(instance, plans[index].pivot, call);
    if (moves) call.journal.pivotTo(instance, plans[index].moved);
  });
  return affectedOf(instances, call, (_, addresses, index) => describePivot(instances[index].GetPivot(), addresses));
});
