import type { OperationContext } from "../context.js";
import { addFiles, flushLogs, type Line, matchingLines } from "../logs/lines.js";

const LINES_SHOWN = 15;
const LINE_LENGTH = 400;
const ERRORS_SHOWN = 5;

/** The last lines of all roles after `cursor`, and the first errors, which noise must not push out. */
export async function recentLogs(context: OperationContext, cursor: number): Promise<Line[]> {
  const [editor] = await context.roles();
  const all = matchingLines(await flushLogs(context.link, editor.label.id), cursor, {})
    .map(([, line]) => line)
    // Jest's coloured report only repeats the results.
    .filter(({ text }) => !text.includes("\u001b["))
    .map((line) => (line.text.length > LINE_LENGTH ? { ...line, text: `${line.text.slice(0, LINE_LENGTH)}…` } : line));
  const errors = all.filter(({ level }) => level === "error").slice(0, ERRORS_SHOWN);
  const lines = [...new Set([...errors, ...all.slice(-LINES_SHOWN)])].sort((left, right) => left.time - right.time);
  await addFiles(context, editor, lines);
  return lines;
}
