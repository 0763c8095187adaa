import { positionOf, withPosition } from "../../../core/math/cframe.js";
import { add, subtract } from "../../../core/math/vector.js";
import { IDENTITY_CFRAME, type Vector3 } from "../../../core/values.js";
import { Solid } from "../../../scene/geometry/solid.js";
import type { Instance } from "../../instances/instance.js";
import { defineClass } from "../../registry.js";
import { boundsIn, isPart, pivotOf, pivotTo, primaryPartOf } from "../../space/pivots.js";
import { ADJACENT, partsIn } from "../../space/queries.js";
import { solidOf, spaceOf } from "../../space/space.js";

/** Raises an offset until the model's box, so moved, rests on top of whatever parts it would be in. */
function clearOfParts(model: Instance, offset: Vector3): Vector3 {
  const [frame, size] = boundsIn(model, IDENTITY_CFRAME);
  const params = { ExcludeInstances: [model.id], RespectCanCollide: true };
  for (let rise = 0; ; ) {
    const centre = add(positionOf(frame), add(offset, [0, rise, 0]));
    const box = new Solid("Block", withPosition(frame, centre), size).grown(-10 * ADJACENT);
    const tops = partsIn(spaceOf(model.world), box, params, ({ solid }) => solid).map(
      (part) => solidOf(part).bounds[4],
    );
    const step = tops.reduce((highest, top) => Math.max(highest, top - (centre[1] - size[1] / 2)), 0);
    if (!(step > ADJACENT)) return add(offset, [0, rise, 0]);
    rise += step;
  }
}

function moveTo(model: Instance, target: Vector3): void {
  const anchor = primaryPartOf(model) ?? model.descendants().find(isPart);
  if (anchor === undefined) return;
  const wanted = subtract(target, anchor.get("Position"));
  const offset = model.service?.className === "Workspace" ? clearOfParts(model, wanted) : wanted;
  const pivot = pivotOf(model);
  pivotTo(model, withPosition(pivot, add(positionOf(pivot), offset)));
}

defineClass("Model", { methods: { MoveTo: moveTo } });
