import * as z from "zod";
import { counted } from "../../text/lists.js";
import type { OperationContext } from "../context.js";
import { addFiles, flushLogs, formatLine, logLine, matchingLines } from "../logs/lines.js";

const ERRORS_SHOWN = 5;

/** The errors that a game raised during a call. */
export const gameErrors = z.object({
  /** The first few. */
  errors: z.array(logLine),
  errorCount: z.number(),
});
export type GameErrors = z.output<typeof gameErrors>;

/** `cursor` is `context.link.logs.newest` from before. */
export async function errorsSince(context: OperationContext, cursor: number): Promise<GameErrors> {
  const [editor] = await context.roles();
  const sources = (await flushLogs(context.link, editor.label.id)).filter(({ origin }) => origin.role !== "edit");
  const found = matchingLines(sources, cursor, { level: "error" }).map(([, line]) => line);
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
