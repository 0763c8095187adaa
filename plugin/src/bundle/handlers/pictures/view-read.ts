import { resolveAll } from "../../addresses/resolve";
import { boundsOf } from "../../instances/geometry";
import { currentCamera, poseOf } from "../../pictures/camera";
import { screenGuiOf } from "../../pictures/listing";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

export default handler("view_read", ({ targets }, call) => {
  const camera = currentCamera();
  const view = { pose: poseOf(camera), viewport: [camera.ViewportSize.X, camera.ViewportSize.Y] };
  if (targets.isEmpty()) return view;
  const Workspace = game.GetService("Workspace");
  const chosen = resolveAll(targets, () => call.pace()).map((target) => (target === game ? Workspace : target));
  if (chosen.every((target) => screenGuiOf(target) !== undefined)) return view;
  // A baseplate would leave all that stands on it too small to see.
  const scenery =
    chosen[0] === Workspace ? Workspace.GetChildren().filter((child) => child.Name.lower() !== "baseplate") : [];
  const { center, size } =
    boundsOf(scenery, call) ??
    boundsOf(chosen, call) ??
    fail("bad_input", `There is no part to frame in ${targets.join(", ")}.`);
  const isInWorld = chosen.every((target) => target === Workspace || target.IsDescendantOf(Workspace));
  return { ...view, bounds: { center: [center.X, center.Y, center.Z], size: [size.X, size.Y, size.Z], isInWorld } };
});
