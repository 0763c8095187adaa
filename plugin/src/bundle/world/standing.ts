import type { PluginCalls } from "../../generated/calls";
import { type AddressWriter, addressOf } from "../addresses/write";
import { boundsOf } from "../instances/geometry";
import { slice } from "../instances/lists";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { rounded } from "../space/measures";
import { cornersOf, footOf, isWater, partsOf, slopeOf, undersideOf, Workspace } from "./ground";
import { tenths } from "./tally";

type Described = NonNullable<PluginCalls["spatial_check"]["output"]["placements"]>[number];

export interface Standing {
  instance: Instance;
  state: Described["state"];
  gap?: number;
  ground?: RaycastResult;
  isInWater: boolean;
  overlaps: BasePart[];
  touches: BasePart[];
}

const TOLERANCE = 0.25;
const TOUCH_MARGIN = Vector3.one.mul(0.1);
const DOWN = new Vector3(0, -10_000, 0);
const MOST_NAMED = 5;

function neighboursOf(instance: Instance, call: Call): [overlaps: BasePart[], touches: BasePart[]] {
  const params = new OverlapParams();
  params.FilterDescendantsInstances = [instance];
  const near: BasePart[] = [];
  const [seen, inside] = [new Set<BasePart>(), new Set<BasePart>()];
  for (const part of partsOf(instance)) {
    call.pace();
    const around = Workspace.GetPartBoundsInBox(part.CFrame, part.Size.add(TOUCH_MARGIN), params);
    for (const other of around) {
      if (!seen.has(other)) near.push(other);
      seen.add(other);
    }
    if (!around.isEmpty()) for (const other of Workspace.GetPartsInPart(part, params)) inside.add(other);
  }
  return [near.filter((part) => inside.has(part)), near.filter((part) => !inside.has(part))];
}

export function standingOf(instance: Instance, call: Call): Standing {
  if (!instance.IsDescendantOf(Workspace)) fail("bad_input", `${addressOf(instance)} is not in Workspace`);
  const whole = boundsOf([instance], call) ?? fail("bad_input", `${addressOf(instance)} holds no parts`);
  const [overlaps, touches] = neighboursOf(instance, call);
  const below = new RaycastParams();
  below.FilterDescendantsInstances = [instance];
  below.IgnoreWater = true;
  below.RespectCanCollide = true;
  // A ray that starts inside the ground misses it, so what the foot may be buried in is looked for from above.
  const around = new RaycastParams();
  around.FilterType = Enum.RaycastFilterType.Include;
  around.FilterDescendantsInstances = [Workspace.Terrain, ...overlaps];
  around.IgnoreWater = true;

  // A tilted part stands on its own underside, not on that of the box around it.
  const foot = footOf(instance, whole, call);
  const own = new RaycastParams();
  own.FilterType = Enum.RaycastFilterType.Include;
  own.FilterDescendantsInstances = [instance];
  const height = new Vector3(0, whole.size.Y + 1, 0);
  const base = undersideOf(foot);
  let [least, most] = [math.huge, -math.huge];
  let ground: RaycastResult | undefined;
  for (const corner of [Vector3.zero, ...cornersOf(foot.size), ...cornersOf(foot.size.div(2))]) {
    const level = base.add(corner);
    const sole =
      Workspace.Raycast(level.sub(Vector3.yAxis), new Vector3(0, foot.size.Y + 1, 0), own)?.Position ?? level;
    const hit =
      Workspace.Raycast(level.add(height), sole.sub(level).sub(height), around) ??
      Workspace.Raycast(sole.add(new Vector3(0, TOLERANCE, 0)), DOWN, below);
    if (hit === undefined) continue;
    const gap = sole.Y - hit.Position.Y;
    if (ground === undefined || (gap < least && least > TOLERANCE)) ground = hit;
    least = math.min(least, gap);
    most = math.max(most, gap);
  }
  // On a slope one side is buried so that the other does not float.
  const isSunk = most < -math.max(2 * TOLERANCE, most - least);
  const state = ground === undefined ? "no ground" : least > TOLERANCE ? "floating" : isSunk ? "sunk" : "grounded";
  const gap = ground && (state === "floating" ? least : math.min(most, 0));

  around.IgnoreWater = false;
  around.FilterDescendantsInstances = [Workspace.Terrain];
  const surface = Workspace.Raycast(base.sub(DOWN), DOWN, around);
  return { instance, state, gap, ground, isInWater: surface !== undefined && isWater(surface), overlaps, touches };
}

export function isFaulty({ state, isInWater, overlaps, ground }: Standing): boolean {
  return state !== "grounded" || isInWater || overlaps.some((part) => part !== ground?.Instance);
}

export function describeStanding(standing: Standing, addresses: AddressWriter): Described {
  const { instance, state, gap, ground } = standing;
  const some = (parts: BasePart[]): Described["overlaps"] => ({
    count: parts.size(),
    first: slice(parts, 0, MOST_NAMED).map((part) => addresses.summaryOf(part)),
  });
  return {
    instance: addresses.summaryOf(instance),
    state,
    gap: gap === undefined ? undefined : rounded(gap),
    slope: ground && tenths(slopeOf(ground.Normal)),
    ground: ground && addresses.summaryOf(ground.Instance),
    in_water: standing.isInWater,
    overlaps: some(standing.overlaps),
    touches: some(standing.touches),
  };
}
