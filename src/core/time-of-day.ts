import type { Vector3 } from "./values.js";

const EARTH_TILT_DEGREES = 23.5;

const DAY_SECONDS: number = 24 * 3600;

/** Seconds after midnight as `Lighting.TimeOfDay` shows them. */
export function timeOfDay(seconds: number): string {
  if (!Number.isFinite(seconds)) throw new Error("Unable to assign property TimeOfDay. It is not a time");
  const wrapped = ((Math.round(seconds) % DAY_SECONDS) + DAY_SECONDS) % DAY_SECONDS;
  return new Date(wrapped * 1000).toISOString().slice(11, 19);
}

export function secondsOfDay(time: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = time.split(":").map(Number);
  return hours * 3600 + minutes * 60 + seconds;
}

/** The sun rises at 6:00 along +X, and the moon twelve hours later. */
export function skyDirection(seconds: number, latitude: number, risingHour: number): Vector3 {
  const turn = (seconds / 3600 - risingHour) * (Math.PI / 12);
  const tilt = (latitude - EARTH_TILT_DEGREES) * (Math.PI / 180);
  return [Math.cos(tilt) * Math.cos(turn), Math.cos(tilt) * Math.sin(turn), Math.sin(tilt)];
}
