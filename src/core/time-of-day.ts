const DAY_SECONDS: number = 24 * 3600;

/** Seconds after midnight as `Lighting.TimeOfDay` shows them. */
export function timeOfDay(seconds: number): string {
  if (!Number.isFinite(seconds)) throw new Error("Unable to assign property TimeOfDay. It is not a time");
  const wrapped = ((Math.round(seconds) % DAY_SECONDS) + DAY_SECONDS) % DAY_SECONDS;
  return new Date(wrapped * 1000).toISOString().slice(11, 19);
}
