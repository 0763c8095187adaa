import { formatValue } from "./values.js";

/** `1 part`, `2 parts`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** A list's last line: shown, total, and the arguments that give the rest. */
export function listFooter(shown: number, total: number, next?: Record<string, unknown>): string {
  const count = shown === total ? `${total} in all` : `${shown} of ${total} shown`;
  return next === undefined ? count : `${count}; for more, repeat with ${formatValue(next)}`;
}

/** Uniform rows as a header and tab-separated cells. Cells hold no tab or line break: format them first. */
export function formatTable(header: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  return [header, ...rows].map((cells) => cells.join("\t").trimEnd()).join("\n");
}
