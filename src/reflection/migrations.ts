import { type Color3, type Font, type StoredString, type StoredValue, textOfString } from "../core/values.js";
import { brickColorByNumber, nearestBrickColor } from "./brick-colors.js";
import { fontFromEnum, fontToEnum } from "./fonts.js";
import type { StoredProperty } from "./types.js";

type OldColumn = Pick<StoredProperty, "storedName" | "type">;

/** The value for the column that replaces `old`. Undefined when it has no counterpart. */
export function fromReplaced(old: OldColumn, value: StoredValue): StoredValue | undefined {
  switch (old.type) {
    case "BrickColor":
      return brickColorByNumber(value as number)?.rgb;
    case "ContentId":
      return textOfString(value as StoredString) || null;
    case "Enum":
      return fontFromEnum(value as number);
    case "Bool":
      // IgnoreGuiInset became Enum.ScreenInsets: DeviceSafeInsets or CoreUISafeInsets.
      return value ? 1 : 2;
    default:
      return value;
  }
}

/** What `old` reads as when the column that replaces it holds `value`. */
export function toReplaced(old: OldColumn, value: StoredValue): StoredValue | undefined {
  switch (old.type) {
    case "BrickColor":
      return nearestBrickColor(...(value as Color3)).number;
    case "ContentId":
      return typeof value === "string" ? value : "";
    case "Enum":
      return fontToEnum(value as Font);
    case "Bool":
      return value !== 2;
    default:
      return value;
  }
}
