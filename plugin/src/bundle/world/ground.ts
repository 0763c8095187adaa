import { query } from "../addresses/children";
import { type Bounds, halfExtent, vectorOf } from "../instances/geometry";
import type { Call } from "../runtime/handler";
import { applyFilter } from "../space/params";

export const Workspace = game.GetService("Workspace");

const OPEN_HEIGHT = 10_000;
const LEAST_FLOOR_STUDS = 16;
/** Parts that end this close to a model's lowest point carry it. */
const FOOT_STUDS = 0.5;

export function areaOf({ center, size }: { center?: number[]; size?: number[] }): Bounds {
  const sides = size ?? [512, 512];
  return {
    center: vectorOf(center ?? [0, 0, 0]),
    size: sides.size() === 3 ? vectorOf(sides) : new Vector3(sides[0], OPEN_HEIGHT, sides[1]),
  };
}

export function slopeOf(normal: Vector3): number {
  return math.deg(math.acos(math.clamp(normal.Y, -1, 1)));
}

export function isWater(hit: RaycastResult): boolean {
  return hit.Material === Enum.Material.Water;
}

/** Tells the land and floors from what stands on them. */
export function isFloor(part: BasePart): boolean {
  if (part.IsA("Terrain")) return true;
  if (!part.Anchored) return false;
  const { XVector, YVector, ZVector } = part.CFrame;
  const { X, Y, Z } = part.Size;
  const [x, y, z] = [math.abs(XVector.Y), math.abs(YVector.Y), math.abs(ZVector.Y)];
  return (y >= x && y >= z ? math.min(X, Z) : x >= z ? math.min(Y, Z) : math.min(X, Y)) >= LEAST_FLOOR_STUDS;
}

export function partsOf(instance: Instance): BasePart[] {
  const parts = query(instance, "BasePart") as BasePart[];
  if (instance.IsA("BasePart")) parts.push(instance);
  return parts.filter((part) => !part.IsA("Terrain"));
}

export function undersideOf({ center, size }: Bounds): Vector3 {
  return center.sub(new Vector3(0, size.Y / 2, 0));
}

/** The box of the parts that an instance stands on, such as a tree's trunk. */
export function footOf(instance: Instance, whole: Bounds, call: Call): Bounds {
  const lowest = undersideOf(whole).Y;
  let [low, high] = [Vector3.one.mul(math.huge), Vector3.one.mul(-math.huge)];
  for (const part of partsOf(instance)) {
    call.pace();
    const half = halfExtent(part.CFrame, part.Size);
    if (part.Position.Y - half.Y > lowest + FOOT_STUDS) continue;
    low = low.Min(part.Position.sub(half));
    high = high.Max(part.Position.add(half));
  }
  return { center: low.add(high).div(2), size: high.sub(low) };
}

/** From the middle of a foot's underside to its corners, a little inside them. */
export function cornersOf({ X, Z }: Vector3): Vector3[] {
  const [x, z] = [X * 0.45, Z * 0.45];
  return [new Vector3(x, 0, z), new Vector3(-x, 0, z), new Vector3(x, 0, -z), new Vector3(-x, 0, -z)];
}

/** Looks down on an area for what a character would stand on. */
export class Ground {
  readonly overlap = new OverlapParams();
  private readonly wet = new RaycastParams();
  private readonly dry = new RaycastParams();
  private readonly top: number;
  private readonly down: Vector3;

  constructor(
    { center, size }: Bounds,
    filter: { include?: string | string[]; exclude?: string | string[] },
    private readonly call: Call,
  ) {
    for (const params of [this.wet, this.dry]) applyFilter(params, { ...filter, collidable: true }, call);
    applyFilter(this.overlap, { exclude: filter.exclude }, call);
    this.dry.IgnoreWater = true;
    this.top = center.Y + size.Y / 2;
    this.down = new Vector3(0, -size.Y, 0);
  }

  /** The first ground or water. */
  surfaceAt(x: number, z: number, top = this.top): RaycastResult | undefined {
    this.call.pace();
    return Workspace.Raycast(new Vector3(x, top, z), this.down, this.wet);
  }

  /** The first ground, under water too. */
  bedAt(x: number, z: number, top = this.top): RaycastResult | undefined {
    this.call.pace();
    return Workspace.Raycast(new Vector3(x, top, z), this.down, this.dry);
  }

  /** Whether a box holds no part but the ground under it. Unseen parts that collide with nothing are only markers. */
  isClear(frame: CFrame, size: Vector3, under: Set<BasePart>): boolean {
    return Workspace.GetPartBoundsInBox(frame, size, this.overlap).every(
      (part) => under.has(part) || (part.Transparency >= 1 && !part.CanCollide),
    );
  }
}
