import { AddressWriter, type InstanceSummary } from "../addresses/write";
import { fail } from "../runtime/failure";
import { itemNames, readEnumItem } from "../values/enums";
import { didYouMean } from "../values/near-names";
import { quote, readableText } from "../values/text";

const NICKNAMES = new Map<string, string>([
  ["enter", "Return"],
  ["shift", "LeftShift"],
  ["ctrl", "LeftControl"],
  ["control", "LeftControl"],
  ["alt", "LeftAlt"],
  ["cmd", "LeftMeta"],
  ["esc", "Escape"],
  ["spacebar", "Space"],
]);

/** The value of a character's key is its code in lower case. */
export function keyNamed(name: string): Enum.KeyCode {
  const lower = name.lower();
  const spelling = name.size() === 1 ? lower.byte()[0] : (NICKNAMES.get(lower) ?? lower.gsub("^arrow", "")[0]);
  const key = readEnumItem<Enum.KeyCode>(Enum.KeyCode, spelling);
  if (key !== undefined && key.Value !== 0) return key;
  const hint = didYouMean(name, itemNames(Enum.KeyCode)) ?? "Keys are named as in Enum.KeyCode. For words, give text.";
  return fail("bad_input", `${quote(name)} is not a key.`, hint);
}

export function describeBox(box: TextBox | undefined): { box?: InstanceSummary; text?: string } {
  return box === undefined ? {} : { box: new AddressWriter().summaryOf(box), text: readableText(box.Text) };
}
