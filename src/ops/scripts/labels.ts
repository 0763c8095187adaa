import { groupBy } from "../../core/group-by.js";
import { escapeInvisible } from "../../text/values.js";
import type { ScriptLabel } from "./plugin-calls.js";

/** A script's address, and where it is when the address does not say. */
export function formatLabel({ address, path, file }: Omit<ScriptLabel, "class">): string {
  const where = file ?? path;
  return escapeInvisible(where === undefined ? address : `${address} (${where})`);
}

/** Prints each script's lines under its address. Scripts with the same lines, as copies have, share them. */
export function formatByScript<Script extends Omit<ScriptLabel, "class">>(
  scripts: Script[],
  linesOf: (script: Script) => string[],
): string[] {
  const groups = groupBy(scripts, (script) => linesOf(script).join("\n"));
  return [...groups].map(([body, group]) => `${group.map(formatLabel).join("\n")}\n${body}`);
}

const SHOWN_LINE_NUMBERS = 10;

/** One line for each different text, after the numbers of the lines that it is about. */
export function formatLineNumbers<Item extends { line: number }>(
  items: Item[],
  textOf: (item: Item) => string,
): string[] {
  return [...groupBy(items, textOf)].map(([text, group]) => {
    const shown = group.slice(0, SHOWN_LINE_NUMBERS).map(({ line }) => line);
    return `  ${shown.join(",")}${group.length > shown.length ? ` +${group.length - shown.length}` : ""} ${text}`;
  });
}
