import { boundsOf } from "../../instances/geometry";
import { affectedOf } from "../../instances/rows";
import { chosenBy } from "../../instances/search";
import { type Call, handler } from "../../runtime/handler";

const MARGIN = 1.2;

/** Keeps the camera's direction. Returns why it could not move, if it could not. */
function focusOn(instances: Instance[], call: Call): string | undefined {
  const camera = game.GetService("Workspace").CurrentCamera;
  const bounds = boundsOf(instances, call);
  if (camera === undefined || bounds === undefined) return "The camera stayed, since there is no part to look at.";
  const distance = (MARGIN * bounds.size.Magnitude) / 2 / math.sin(math.rad(camera.FieldOfView / 2));
  const { Rotation, LookVector } = camera.CFrame;
  camera.CFrame = Rotation.add(bounds.center.sub(LookVector.mul(distance)));
  // Without this, Studio turns the camera back to its old focus.
  camera.Focus = new CFrame(bounds.center);
  return undefined;
}

export default handler("selection_set", (args, call) => {
  const selection = game.GetService("Selection");
  const { action = "set" } = args;
  const chosen = chosenBy(args, call);
  const isChosen = new Set(chosen);
  const others = action === "set" ? [] : selection.Get().filter((instance) => !isChosen.has(instance));
  const wanted = action === "remove" ? others : [...others, ...chosen];
  if (args.dry_run) return affectedOf(wanted, call);
  selection.Set(wanted);
  return { ...affectedOf(selection.Get(), call), note: args.focus ? focusOn(wanted, call) : undefined };
});
