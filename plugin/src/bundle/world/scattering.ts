import type { PluginCalls } from "../../generated/calls";
import { addressOf } from "../addresses/write";
import { copyOf } from "../instances/copies";
import { asSpatial, type Bounds, boundsOf } from "../instances/geometry";
import { addTo, listOf } from "../instances/lists";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { flat } from "../space/measures";
import { decodeAs } from "../values/decode";
import { cornersOf, footOf, Ground, isFloor, isWater, slopeOf, undersideOf } from "./ground";
import { Tally } from "./tally";

export type ScatterRequest = PluginCalls["scatter"]["input"];

/** Something to copy, measured from the middle of its foot's underside. */
export interface Template {
  instance: BasePart | Model;
  pivot: CFrame;
  middle: Vector3;
  size: Vector3;
  corners: Vector3[];
  /** How far it reaches sideways, at any spin. */
  radius: number;
}

export interface Placement {
  template: Template;
  /** Where the foot goes. */
  frame: CFrame;
  scale: number;
}

const TRIES_PER_COPY = 30;
/** After this many misses in a row the area is taken to be full. */
const MOST_MISSES = 3000;
/** How deep the uphill side of a foot may be buried: in studs, or as a share of the height if that is more. */
const BURIED_STUDS = 0.75;
const BURIED_SHARE = 0.1;

export function templateOf(original: Instance, call: Call): Template {
  const instance = copyOf(asSpatial(original)) as BasePart | Model;
  const whole = boundsOf([instance], call) ?? fail("bad_input", `${addressOf(original)} holds no parts`);
  const foot = footOf(instance, whole, call);
  const base = undersideOf(foot);
  const middle = whole.center.sub(base);
  const pivot = (instance.IsA("BasePart") ? instance.CFrame : instance.GetPivot()).sub(base);
  const radius = flat(middle.Abs().add(whole.size.div(2))).Magnitude;
  return { instance, pivot, middle, size: whole.size, corners: cornersOf(foot.size), radius };
}

function tiltTo(normal: Vector3): CFrame {
  const axis = Vector3.yAxis.Cross(normal);
  return axis.Magnitude < 1e-4 ? CFrame.identity : CFrame.fromAxisAngle(axis.Unit, math.rad(slopeOf(normal)));
}

/** Chooses where copies stand, before any is made. */
export class Scatterer {
  readonly placements: Placement[] = [];
  readonly refusals = new Tally();
  private readonly ground: Ground;
  private readonly materials: Enum.Material[];
  private readonly byCell = new Map<Vector3, { at: Vector3; radius: number }[]>();
  private readonly cellStuds: number;
  private readonly scales: number[];

  constructor(
    private readonly request: ScatterRequest,
    private readonly templates: Template[],
    private readonly area: Bounds,
    private readonly call: Call,
  ) {
    this.ground = new Ground(area, { include: request.on }, call);
    this.materials = listOf(request.material).map(
      (name) => decodeAs({ name: "EnumItem", enumName: "Material" }, name) as Enum.Material,
    );
    this.scales = (request.scale ?? [1, 1]).sort();
    const widest = templates.reduce((most, { radius }) => math.max(most, radius), 0);
    this.cellStuds = math.max(request.spacing ?? 2 * widest * this.scales[1], 1);
  }

  plan(seed: number): void {
    const { count, radius, spin } = this.request;
    const random = new Random(seed);
    let misses = 0;
    for (const _ of $range(1, count * TRIES_PER_COPY + MOST_MISSES)) {
      if (this.placements.size() === count || misses === MOST_MISSES) return;
      this.call.pace();
      const offset = new Vector3(random.NextNumber(-0.5, 0.5), 0, random.NextNumber(-0.5, 0.5));
      if (radius !== undefined && offset.Magnitude > 0.5) continue;
      const template = this.templates[random.NextInteger(0, this.templates.size() - 1)];
      const scale = random.NextNumber(this.scales[0], this.scales[1]);
      const yaw = random.NextNumber(0, 2 * math.pi);
      const at = flat(this.area.center).add(offset.mul(this.area.size));
      const reach = template.radius * scale;
      const outcome = this.isCrowded(at, reach)
        ? "too close"
        : this.stand(template, at, spin === false ? 0 : yaw, scale);
      if (typeIs(outcome, "string")) {
        this.refusals.add(outcome);
        misses++;
      } else {
        this.placements.push({ template, frame: outcome, scale });
        addTo(this.byCell, this.cellOf(at, 0, 0), { at, radius: reach });
        misses = 0;
      }
    }
  }

  private cellOf({ X, Z }: Vector3, east: number, south: number): Vector3 {
    return new Vector3(math.floor(X / this.cellStuds) + east, 0, math.floor(Z / this.cellStuds) + south);
  }

  private isCrowded(at: Vector3, radius: number): boolean {
    for (const east of $range(-1, 1)) {
      for (const south of $range(-1, 1)) {
        for (const other of this.byCell.get(this.cellOf(at, east, south)) ?? []) {
          if (other.at.sub(at).Magnitude < (this.request.spacing ?? radius + other.radius)) return true;
        }
      }
    }
    return false;
  }

  /** The ground at a point, or why nothing can stand there. */
  private groundAt({ X, Z }: Vector3): RaycastResult | string {
    const hit = this.request.water ? this.ground.bedAt(X, Z) : this.ground.surfaceAt(X, Z);
    if (hit === undefined) return "no ground";
    if (isWater(hit)) return "water";
    return this.request.on !== undefined || isFloor(hit.Instance) ? hit : "occupied";
  }

  private stand(template: Template, at: Vector3, yaw: number, scale: number): CFrame | string {
    const { align, max_slope, sink } = this.request;
    const hit = this.groundAt(at);
    if (typeIs(hit, "string")) return hit;
    if (!this.materials.isEmpty() && !this.materials.includes(hit.Material)) return "other material";
    if (slopeOf(hit.Normal) > (max_slope ?? 35) + 0.01) return "too steep";

    const turn = (align ? tiltTo(hit.Normal) : CFrame.identity).mul(CFrame.Angles(0, yaw, 0));
    const under = new Set([hit.Instance]);
    let [lowest, highest] = [0, 0];
    for (const corner of template.corners) {
      const point = hit.Position.add(turn.mul(corner.mul(scale)));
      const below = this.groundAt(point);
      if (typeIs(below, "string")) return below;
      under.add(below.Instance);
      lowest = math.min(lowest, below.Position.Y - point.Y);
      highest = math.max(highest, below.Position.Y - point.Y);
    }
    if (highest - lowest > math.max(BURIED_STUDS, BURIED_SHARE * template.size.Y * scale)) return "uneven (try align)";

    // Lowered until no corner hangs in the air.
    const frame = turn.add(hit.Position.add(new Vector3(0, lowest, 0)));
    const box = frame.mul(new CFrame(template.middle.mul(scale)));
    if (!this.ground.isClear(box, template.size.mul(scale * 0.98), under)) return "occupied";
    return frame.sub(new Vector3(0, sink ?? 0, 0));
  }
}
