import { distance } from "fastest-levenshtein";

/** The candidates that `wanted` is most likely a misspelling or a part of, best first. */
export function nearNames(wanted: string, candidates: Iterable<string>, limit = 3): string[] {
  const needle = wanted.toLowerCase();
  const tolerance = Math.max(2, Math.floor(needle.length / 3));
  const scored: { name: string; score: number }[] = [];
  for (const name of new Set(candidates)) {
    const lower = name.toLowerCase();
    const edits = distance(needle, lower);
    if (edits <= tolerance) scored.push({ name, score: edits });
    else if (needle.length >= 3 && lower.includes(needle)) scored.push({ name, score: tolerance + edits });
  }
  return scored
    .sort((a, b) => a.score - b.score)
    .slice(0, limit)
    .map(({ name }) => name);
}

/** A hint such as `Did you mean "Size"?`, or nothing when no candidate is near. */
export function didYouMean(wanted: string, candidates: Iterable<string>): string | undefined {
  const near = nearNames(wanted, candidates);
  return near.length === 0 ? undefined : `Did you mean ${near.map((name) => JSON.stringify(name)).join(" or ")}?`;
}
