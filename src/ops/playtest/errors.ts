import * as z from "zod";
import { counted } from "../../text/lists.js";
import type { OperationContext } from "../context.js";
import { addFiles, flushLogs, formatLine, type Line, logLine, matchingLines } from "../logs/lines.js";

const ERRORS_SHOWN = 5;

/** The errors that a game raised during a call. */
export const gameErrors = z.object({
  /** The first few. */
  errors: z.array(logLine),
  /** How many different ones there were. */
  errorCount: z.number(),
});
export type GameErrors = z.output<typeof gameErrors>;

/** `cursor` is `context.link.logs.newest` from before. */
export async function errorsSince(context: OperationContext, cursor: number): Promise<GameErrors> {
  const [editor, server] = await context.roles();
  // Only the editor can say why a test broke off. While one runs, its errors are those of other plugins.
  const sources = (await flushLogs(context.link, editor.label.id)).filter(
    ({ origin }) => origin.role !== "edit" || server === undefined,
  );
  // Errors that take turns, as in two loops, must not crowd out a third.
  const distinct = new Map<string, Line>();
  for (const [, line] of matchingLines(sources, cursor, { level: "error" })) {
    const key = JSON.stringify([line.role, line.text, line.trace]);
    distinct.set(key, { ...line, count: line.count + (distinct.get(key)?.count ?? 0) });
  }
  const found = [...distinct.values()];
  const errors = found.slice(0, ERRORS_SHOWN);
  await addFiles(context, editor, errors);
  return { errors, errorCount: found.length };
}

export function renderErrors({ errors, errorCount }: GameErrors): string[] {
  const rest = errorCount - errors.length;
  return [
    ...errors.map((line) => formatLine(line, true)),
    ...(rest > 0 ? [`${counted(rest, "more error")}: logs_get {"level":"error"}`] : []),
  ];
}
