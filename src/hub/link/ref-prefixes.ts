import { existsSync, readFileSync } from "node:fs";
import { writeFileSync } from "atomically";

function letters(index: number): string {
  const last = String.fromCharCode(97 + (index % 26));
  return index < 26 ? last : letters(Math.floor(index / 26) - 1) + last;
}

/**
 * Counts a, b, … z, aa, ab: a prefix for each load of a plugin, so that a ref never names an instance of another.
 * With a file, the count goes on from where the last hub left it.
 */
export function refPrefixes(file?: string): () => string {
  let used = 0;
  return (): string => {
    if (file === undefined) return letters(used++);
    if (existsSync(file)) used = Math.max(used, Number(/^v1 (\d+)/.exec(readFileSync(file, "utf8"))?.[1] ?? 0));
    writeFileSync(file, `v1 ${used + 1}\n`, { fsync: false });
    return letters(used++);
  };
}
