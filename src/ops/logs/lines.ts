import * as z from "zod";
import { quote } from "../../text/values.js";
import type { OperationContext, Place } from "../context.js";
import type { Link, Log } from "../link/service.js";
import { fileAndLine, scriptFiles } from "../projects/script-files.js";

export const LEVELS = ["print", "info", "warn", "error"] as const;
/** How long a plugin gets to hand over its newest lines. A stalled one must not hold up the rest. */
const FLUSH_WAIT_MS = 750;

/** What runs a caller's Luau. */
const OWN_FRAME = /^bundle\/|\.Studlink:\d/;

export const logLine = z.object({
  role: z.string(),
  level: z.enum(LEVELS),
  text: z.string(),
  trace: z.string().optional(),
  /** The file and line of an error in a script of a Rojo project. */
  file: z.string().optional(),
  /** How many times in a row it came. */
  count: z.number(),
  /** Of the last time, in Unix milliseconds. */
  time: z.number(),
});
export type Line = z.output<typeof logLine>;

/** The logs of an editor and its playtests, once each DataModel has handed over its newest lines. */
export async function flushLogs(link: Link, editorId: string): Promise<Log[]> {
  const connections = link.connections().filter((connection) => link.locate(connection).editorId === editorId);
  await Promise.all(connections.map((connection) => connection.ping(FLUSH_WAIT_MS)));
  return link.logs.sourcesOf(editorId);
}

/** Names the file behind each error, in a place that came from a Rojo project. */
export async function addFiles(context: OperationContext, editor: Place, lines: Line[]): Promise<void> {
  const errors = lines.filter(({ level }) => level === "error");
  if (errors.length === 0) return;
  const fileOf = scriptFiles(context, editor);
  for (const error of errors) {
    // An error from Roblox's own API has its position only in the stack.
    const innermost = error.trace?.replace(/^Script '(.*?)', Line (\d+).*/s, "$1:$2:") ?? "";
    error.file = fileAndLine(error.text, fileOf) ?? fileAndLine(innermost, fileOf);
  }
}

/** Each with its sequence, oldest first. `level` is the lowest that counts. */
export function matchingLines(
  sources: Log[],
  after: number,
  filter: { level?: Line["level"]; text?: string },
): [number, Line][] {
  const lowest = LEVELS.indexOf(filter.level ?? "print");
  const needle = filter.text?.toLowerCase() ?? "";
  const found: [number, Line][] = [];
  for (const { origin, entries } of sources) {
    for (const { sequence, ...entry } of entries.slice(entries.findLastIndex((old) => old.sequence <= after) + 1)) {
      if (LEVELS.indexOf(entry.level) < lowest) continue;
      if (needle !== "" && !`${entry.text}\n${entry.trace ?? ""}`.toLowerCase().includes(needle)) continue;
      found.push([sequence, { role: origin.role, ...entry }]);
    }
  }
  return found.sort(([left], [right]) => left - right);
}

/** Innermost first, as `Script:line in function`, without a position that the message starts with. */
function framesOf(text: string, trace = ""): string[] {
  const frames = trace
    .split("\n")
    .filter(Boolean)
    .map((frame) => frame.replace(/^Script '(.*)', Line (\d+)/, "$1:$2").replace(" - function ", " in "))
    .filter((frame) => !OWN_FRAME.test(frame));
  return text.startsWith(`${frames[0]}:`) ? frames.slice(1) : frames;
}

export function formatLine({ role, level, text, trace, file, count }: Line, showsRole: boolean): string {
  const labels = [showsRole && role, level !== "print" && level, quote(text), count > 1 && `*${count}`];
  const frames = framesOf(text, trace);
  return [...labels, frames.length > 0 && `at ${quote(frames.join(" < "))}`, file !== undefined && `in ${quote(file)}`]
    .filter(Boolean)
    .join(" ");
}
