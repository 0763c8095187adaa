import type { StoredType, StoredValue, TypedValue } from "../core/values.js";
import { fromReplaced, storedProperty, toReplaced } from "../reflection/index.js";
import { convertValue } from "./convert.js";

/**
 * Roblox has replaced some columns by others (BrickColor by Color3uint8, Font by FontFace). The two sides of such
 * a pair are twins. This is what the column `to` holds when its twin `from` holds `value`.
 */
export function twinValue(
  className: string,
  from: { name: string; type: StoredType },
  value: StoredValue,
  to: string,
): TypedValue | undefined {
  const source = storedProperty(className, from.name);
  const target = storedProperty(className, to);
  const usual = source && convertValue(value, from.type, source.type);
  if (source === undefined || target === undefined || usual === undefined) return undefined;
  const twin = source.replacedBy !== undefined ? fromReplaced(source, usual) : toReplaced(target, usual);
  return twin === undefined ? undefined : ({ type: target.type, value: twin } as TypedValue);
}
