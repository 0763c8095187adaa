import { resolve } from "../addresses/resolve";
import { addressOf } from "../addresses/write";
import { asSpatial, vectorOf } from "../instances/geometry";
import { fail } from "../runtime/failure";
import type { Character } from "./character";
import { flat, nearestInBox } from "./measures";

/** Where a character is sent: a point, or the box of an instance, which may move. */
export class Goal {
  readonly instance: Instance | undefined;
  private readonly point: Vector3;

  constructor(position: number[] | undefined, target: string | undefined) {
    if ((position === undefined) === (target === undefined)) fail("bad_input", "Give either position or target");
    const instance = target === undefined ? undefined : resolve(target);
    if (instance && !instance.IsA("Attachment")) asSpatial(instance);
    if (instance && !instance.IsDescendantOf(game.GetService("Workspace"))) {
      fail("bad_input", `${addressOf(instance)} is not in Workspace`);
    }
    this.instance = instance;
    this.point = position ? vectorOf(position) : Vector3.zero;
  }

  box(): [CFrame, Vector3] {
    const { instance } = this;
    if (instance?.IsA("BasePart")) return [instance.CFrame, instance.Size];
    if (!instance?.IsA("Model")) {
      return [new CFrame(instance?.IsA("Attachment") ? instance.WorldPosition : this.point), Vector3.zero];
    }
    const [frame, size] = instance.GetBoundingBox();
    return [frame, size];
  }

  centre(): Vector3 {
    return this.box()[0].Position;
  }

  top(): Vector3 {
    const [frame, size] = this.box();
    const height =
      math.abs(frame.XVector.Y) * size.X + math.abs(frame.YVector.Y) * size.Y + math.abs(frame.ZVector.Y) * size.Z;
    return frame.Position.add(new Vector3(0, height / 2, 0));
  }

  nearestTo(point: Vector3): Vector3 {
    const [frame, size] = this.box();
    return nearestInBox(frame, size, point);
  }

  /** Any height from the feet to just above the head counts as level. */
  distanceFrom(character: Character): number {
    const offset = this.nearestTo(character.root.Position).sub(character.root.Position);
    const rise = math.max(math.abs(offset.Y) - character.height(), 0);
    return flat(offset).add(new Vector3(0, rise, 0)).Magnitude;
  }

  /** Points on the ground to find a path to, best first: on top of something low, or else beside it. */
  approaches(character: Character): Vector3[] {
    const [frame, size] = this.box();
    const grounded = (point: Vector3): Vector3 =>
      character.groundUnder(point.add(Vector3.yAxis), size.Y + character.height() * 3)?.Position ?? point;
    if (this.instance === undefined) return [grounded(frame.Position)];
    const from = character.root.Position;
    const beside = [frame.XVector, frame.XVector.mul(-1), frame.ZVector, frame.ZVector.mul(-1)].map((side) =>
      grounded(this.nearestTo(frame.Position.add(side.mul(size.Magnitude))).add(side.mul(2.5))),
    );
    beside.sort((a, b) => a.sub(from).Magnitude < b.sub(from).Magnitude);
    const top = grounded(this.top());
    const isLow = math.abs(top.Y - beside[0].Y) <= character.height();
    return isLow ? [top, ...beside] : [...beside, top];
  }
}
