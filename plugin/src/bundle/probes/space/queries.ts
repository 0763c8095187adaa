import { expectEqual, type Probes } from "../../selftest/probe";

/** In a WorldModel, so that the place's own Workspace is not touched. */
function stage(scratch: Instance): [WorldModel, Part, Part] {
  const world = new Instance("WorldModel", scratch);
  const [upper, lower] = [10, 0].map((height) => {
    const part = new Instance("Part");
    part.Anchored = true;
    part.Size = new Vector3(4, 2, 4);
    part.Position = new Vector3(0, height, 0);
    part.Parent = world;
    return part;
  });
  return [world, upper, lower];
}

const DOWN = new Vector3(0, -50, 0);

export default identity<Probes>({
  "a ray passes through the part that it starts in": ({ scratch }) => {
    const [world, upper, lower] = stage(scratch);
    expectEqual(world.Raycast(upper.Position, DOWN)?.Instance, lower, "the hit");
  },
  "IncludeInstances and ExcludeInstances combine": ({ scratch }) => {
    const [world, upper, lower] = stage(scratch);
    const params = new RaycastParams();
    params.IncludeInstances = [world];
    params.ExcludeInstances = [upper];
    expectEqual(world.Raycast(new Vector3(0, 20, 0), DOWN, params)?.Instance, lower, "the hit");
  },
  "a radius query counts a part's box": ({ scratch }) => {
    const [world] = stage(scratch);
    expectEqual(world.GetPartBoundsInRadius(new Vector3(0, 2, 0), 1.5).size(), 1, "parts found");
  },
});
