import { defineClass, notSimulated } from "../../registry.js";
import { FRAME_SECONDS } from "../../scheduler/clock.js";
import { Datum, Tuple, type Value } from "../../values.js";

function componentsOf(value: Value): number[] {
  if (typeof value === "number") return [value];
  if (value instanceof Datum && /^Vector[23]$/.test(value.type)) return value.value as number[];
  if (value instanceof Datum && value.type === "CFrame") throw notSimulated("TweenService:SmoothDamp() of a CFrame");
  throw new Error("SmoothDamp takes a number, Vector2, Vector3 or CFrame");
}

defineClass("TweenService", {
  methods: {
    /** One step of a critically damped spring. */
    SmoothDamp(
      _,
      current: Value,
      target: Value,
      velocity: Value,
      time: number,
      maxSpeed = Infinity,
      dt = FRAME_SECONDS,
    ) {
      const [from, to, speeds] = [current, target, velocity].map(componentsOf);
      const smoothTime = Math.max(time, 1e-4);
      const stiffness = 2 / smoothTime;
      const decay = Math.exp(-stiffness * dt);
      const gaps = from.map((each, axis) => each - to[axis]);
      const share = Math.min(1, (maxSpeed * smoothTime) / Math.hypot(...gaps) || 0);
      const steps = gaps.map((wholeGap, axis) => {
        const gap = wholeGap * share;
        const push = (speeds[axis] + stiffness * gap) * dt;
        return [from[axis] - gap + (gap + push) * decay, (speeds[axis] - stiffness * push) * decay];
      });
      const result = (index: number): Value =>
        current instanceof Datum
          ? new Datum(
              current.type,
              steps.map((step) => step[index]),
            )
          : steps[0][index];
      return new Tuple(result(0), result(1));
    },
  },
});
