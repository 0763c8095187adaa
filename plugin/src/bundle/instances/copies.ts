import { addressOf } from "../addresses/write";
import { fail } from "../runtime/failure";
import { assertLoose } from "./hierarchy";

export function copyOf(original: Instance): Instance {
  assertLoose(original, "copied");
  const copy = original.Clone() as Instance | undefined;
  return (
    copy ??
    fail("bad_input", `${addressOf(original)} is not Archivable, so it cannot be copied`, "Set Archivable to true.")
  );
}

/** How many descendants `Clone` left out because they are not `Archivable`. */
export function leftOut(original: Instance, copy: Instance): number {
  return original.GetDescendants().size() - copy.GetDescendants().size();
}

export function leftOutNote(count: number): string | undefined {
  return count === 0 ? undefined : `Left out of the copy because they are not Archivable: ${count}.`;
}
