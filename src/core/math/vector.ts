import type { Vector3 } from "../values.js";

export const add = (a: Vector3, b: Vector3): Vector3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vector3, b: Vector3): Vector3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (v: Vector3, factor: number): Vector3 => [v[0] * factor, v[1] * factor, v[2] * factor];
export const dot = (a: Vector3, b: Vector3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const magnitude = (v: Vector3): number => Math.sqrt(dot(v, v));
/** NaN for a zero vector, as in Roblox. */
export const unit = (v: Vector3): Vector3 => scale(v, 1 / magnitude(v));

export function cross(a: Vector3, b: Vector3): Vector3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Applies a function to each component of a tuple of any length. */
export function mapComponents<T extends readonly number[]>(
  tuple: T,
  change: (value: number, index: number) => number,
): T {
  return tuple.map(change) as unknown as T;
}

export function lerp<T extends readonly number[]>(from: T, to: T, alpha: number): T {
  return alpha === 1 ? to : mapComponents(from, (value, index) => value + (to[index] - value) * alpha);
}
