import { pointToObject, vectorToObject } from "../../core/math/cframe.js";
import { perAxis } from "../../scene/gui/geometry.js";
import { boxesAt } from "../../scene/gui/index.js";
import { adorneeOf, alongFace, faceOf, faceToward } from "../gui/faces.js";
import { boxOf } from "../gui/layout.js";
import type { Instance } from "../instances/instance.js";
import type { World } from "../world.js";
import { instancesUnder, pointerHit } from "./aim.js";

/** The objects of SurfaceGuis that are under the pointer, from the front to the back. */
export function objectsOnSurface(world: World): Instance[] {
  const homes = [world.service("Workspace"), world.localPlayer?.findChildOfClass("PlayerGui")];
  const guis = homes.flatMap((home) => (home ? instancesUnder(home, "SurfaceGui") : []));
  const hit = guis.length > 0 ? pointerHit(world) : undefined;
  if (hit === undefined) return [];
  const { instance: part, position, normal, distance } = hit;
  const face = faceToward(vectorToObject(part.get("CFrame"), normal));
  const isPointedAt = (gui: Instance): boolean =>
    adorneeOf(gui) === part && faceOf(gui) === face && distance <= (gui.get<number>("MaxDistance") || Infinity);
  const inFrontFirst = guis.filter(isPointedAt).sort((a, b) => b.get<number>("ZOffset") - a.get<number>("ZOffset"));
  return inFrontFirst.flatMap((gui) => {
    const box = boxOf(gui);
    const [studs, offset] = [
      alongFace(gui, part.get("Size")),
      alongFace(gui, pointToObject(part.get("CFrame"), position)),
    ];
    const point = perAxis((axis) => (offset[axis] / Math.abs(studs[axis]) + 0.5) * box.size[axis]);
    return boxesAt([box], point).map(({ node }) => node as Instance);
  });
}
