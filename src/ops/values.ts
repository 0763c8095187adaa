import * as z from "zod";
import { StudlinkError } from "../core/errors.js";

const MAX_NESTING = 250;

/** Luau's JSON drops `null`, so nil crosses the link under a tag. */
export function tagNulls(value: unknown, depth = 0): unknown {
  if (value === null) return { __type: "nil" };
  if (typeof value === "number" && !Number.isFinite(value)) {
    return { __type: "number", value: Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf" };
  }
  if (typeof value !== "object") return value;
  if (depth > MAX_NESTING) throw new StudlinkError("too_large", `A value is nested deeper than ${MAX_NESTING} levels.`);
  if (Array.isArray(value)) return value.map((item) => tagNulls(item, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, tagNulls(item, depth + 1)]));
}

/** A value from the plugin, in either of its JSON forms: plain, or tagged with `__type`. */
export const luauValue = z.unknown();

/** Values by name, from the plugin. */
export const luauValues = z.record(z.string(), luauValue);

/** Values by name, from a caller, made ready for the plugin. */
export const valuesInput = luauValues.overwrite((values) => tagNulls(values) as Record<string, unknown>);

/** One address or several. Refs may be given as a range, as trees print them. */
export const targets = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)]);

export const instanceSummary = z.object({
  address: z.string(),
  name: z.string(),
  class: z.string(),
  /** Present when the address starts with a ref: where the instance is, for the reader. */
  path: z.string().optional(),
});
export type InstanceSummary = z.output<typeof instanceSummary>;
