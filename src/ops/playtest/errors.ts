import * as z from "zod";
import { counted } from "../../text/lists.js";
import type { OperationContext, Place } from "../context.js";
import { addFiles, flushLogs, formatLine, type Line, logLine, matchingLines } from "../logs/lines.js";
import { bookmarkOf } from "./bookmarks.js";

const ERRORS_SHOWN = 5;
/** Where the watchdog's error arises when it stops a caller's code, who has been told so already. */
const OWN_SOURCE = "bundle/luau/execution:";

/** The errors that a game has raised. */
export const gameErrors = z.object({
  /** The first few. */
  errors: z.array(logLine),
  /** How many different ones there were. */
  errorCount: z.number(),
});
export type GameErrors = z.output<typeof gameErrors>;

async function summaryOf(context: OperationContext, editor: Place, lines: [number, Line][]): Promise<GameErrors> {
  // Errors that take turns, as in two loops, must not crowd out a third.
  const distinct = new Map<string, Line>();
  for (const [, line] of lines) {
    const key = JSON.stringify([line.role, line.text, line.trace]);
    if (!line.text.startsWith(OWN_SOURCE))
      distinct.set(key, { ...line, count: line.count + (distinct.get(key)?.count ?? 0) });
  }
  const errors = [...distinct.values()].slice(0, ERRORS_SHOWN);
  await addFiles(context, editor, errors);
  return { errors, errorCount: distinct.size };
}

/** `cursor` is `context.link.logs.newest` from before. `unreported` adds earlier ones that the caller has not been given. */
export async function errorsSince(
  context: OperationContext,
  cursor: number,
  scope?: "unreported",
): Promise<GameErrors> {
  const [editor, server] = await context.roles();
  const sources = await flushLogs(context.link, editor.label.id);
  const reported = scope && bookmarkOf(context, editor.label.id, "errors");
  const errorsOf = (isEditor: boolean, after: number): [number, Line][] =>
    matchingLines(
      sources.filter(({ origin }) => (origin.role === "edit") === isEditor),
      after,
      { level: "error" },
    );
  // Only the editor can say why a test broke off. While one runs, its errors are those of other plugins.
  const lines = [...(server ? [] : errorsOf(true, cursor)), ...errorsOf(false, reported?.sequence ?? cursor)];
  reported?.moveTo(context.link.logs.newest);
  return summaryOf(context, editor, lines);
}

export function renderErrors({ errors, errorCount }: GameErrors): string[] {
  const rest = errorCount - errors.length;
  return [
    ...errors.map((line) => formatLine(line, true)),
    ...(rest > 0 ? [`${counted(rest, "more error")}: logs_get {"level":"error"}`] : []),
  ];
}
