type Curve = (alpha: number) => number;

function bounceOut(alpha: number): number {
  const arc = (centre: number, floor: number): number => 7.5625 * (alpha - centre / 2.75) ** 2 + floor;
  if (alpha < 1 / 2.75) return arc(0, 0);
  if (alpha < 2 / 2.75) return arc(1.5, 0.75);
  return alpha < 2.5 / 2.75 ? arc(2.25, 0.9375) : arc(2.625, 0.984375);
}

/** The "In" curve of each item of Enum.EasingStyle. */
const CURVES = {
  Linear: (alpha) => alpha,
  Sine: (alpha) => 1 - Math.cos((alpha * Math.PI) / 2),
  Back: (alpha) => alpha * alpha * (2.70158 * alpha - 1.70158),
  Quad: (alpha) => alpha ** 2,
  Cubic: (alpha) => alpha ** 3,
  Quart: (alpha) => alpha ** 4,
  Quint: (alpha) => alpha ** 5,
  Bounce: (alpha) => 1 - bounceOut(1 - alpha),
  Elastic: (alpha) => -(2 ** (10 * (alpha - 1))) * Math.sin(((alpha - 1.075) * 2 * Math.PI) / 0.3),
  Exponential: (alpha) => 2 ** (10 * (alpha - 1)),
  Circular: (alpha) => 1 - Math.sqrt(1 - alpha * alpha),
} satisfies Record<string, Curve>;

export type EasingStyle = keyof typeof CURVES;
export type EasingDirection = "In" | "Out" | "InOut";

/** The standard easing equations. `alpha` is clamped to 0..1. */
export function ease(alpha: number, style: EasingStyle, direction: EasingDirection): number {
  if (alpha <= 0) return 0;
  if (alpha >= 1) return 1;
  const curve = CURVES[style];
  if (direction === "In") return curve(alpha);
  if (direction === "Out") return 1 - curve(1 - alpha);
  return alpha < 0.5 ? curve(alpha * 2) / 2 : 1 - curve(2 - alpha * 2) / 2;
}
