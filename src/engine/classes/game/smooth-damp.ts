import { multiply, positionOf, toObjectSpace, withPosition } from "../../../core/math/cframe.js";
import { fromAxisAngle, toAxisAngle } from "../../../core/math/rotation.js";
import { magnitude, scale } from "../../../core/math/vector.js";
import { type CFrame, IDENTITY_CFRAME, type Vector3 } from "../../../core/values.js";
import { defineClass } from "../../registry.js";
import { FRAME_SECONDS } from "../../scheduler/clock.js";
import { Datum, Tuple, type Value } from "../../values.js";

/** A CFrame holds at most half a turn, so a rate of turning travels in one at this scale. */
const SPIN_SCALE = 100;

type Components = readonly number[];

interface Spring {
  smoothTime: number;
  maxSpeed: number;
  seconds: number;
}

/** One step of a critically damped spring. */
function step<T extends Components>(from: T, to: T, speeds: T, { smoothTime, maxSpeed, seconds }: Spring): [T, T] {
  const stiffness = 2 / smoothTime;
  const decay = Math.exp(-stiffness * seconds);
  const gaps = from.map((each, axis) => each - to[axis]);
  const share = Math.min(1, (maxSpeed * smoothTime) / Math.hypot(...gaps) || 0);
  const steps = gaps.map((wholeGap, axis) => {
    const gap = wholeGap * share;
    const push = (speeds[axis] + stiffness * gap) * seconds;
    return [from[axis] - gap + (gap + push) * decay, (speeds[axis] - stiffness * push) * decay];
  });
  return [0, 1].map((index) => steps.map((each) => each[index])) as unknown as [T, T];
}

const turnOf = (frame: CFrame): Vector3 => scale(...toAxisAngle(frame));
const rotationBy = (turn: Vector3): CFrame =>
  magnitude(turn) > 0 ? fromAxisAngle(turn, magnitude(turn)) : IDENTITY_CFRAME;

function stepFrames(from: CFrame, to: CFrame, speed: CFrame, spring: Spring): CFrame[] {
  const [position, velocity] = step(positionOf(from), positionOf(to), positionOf(speed), spring);
  const spin = scale(turnOf(speed), SPIN_SCALE);
  const [turn, newSpin] = step<Vector3>(turnOf(toObjectSpace(to, from)), [0, 0, 0], spin, spring);
  return [
    withPosition(multiply(to, rotationBy(turn)), position),
    withPosition(rotationBy(scale(newSpin, 1 / SPIN_SCALE)), velocity),
  ];
}

function smoothDamp(values: Value[], spring: Spring): Value[] {
  if (values.every((value) => typeof value === "number"))
    return step([values[0]], [values[1]], [values[2]], spring).flat();
  const type = values[0] instanceof Datum ? values[0].type : "";
  if (!/^(Vector[23]|CFrame)$/.test(type) || !values.every((value) => value instanceof Datum && value.type === type)) {
    throw new Error("SmoothDamp takes three numbers, Vector2s, Vector3s or CFrames");
  }
  const [from, to, speed] = values.map((value) => (value as Datum).value as CFrame);
  return (type === "CFrame" ? stepFrames : step)(from, to, speed, spring).map((each) => new Datum(type, each));
}

defineClass("TweenService", {
  methods: {
    SmoothDamp: (_, from: Value, to: Value, speed: Value, time: number, maxSpeed = Infinity, seconds = FRAME_SECONDS) =>
      new Tuple(...smoothDamp([from, to, speed], { smoothTime: Math.max(time, 1e-4), maxSpeed, seconds })),
  },
});
