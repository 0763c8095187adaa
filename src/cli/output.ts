import { styleText } from "node:util";
import { describeProgress, type OutputLevel, type Progress } from "../core/hub-protocol.js";

type Style = Parameters<typeof styleText>[0];

const LEVEL_STYLES: Partial<Record<OutputLevel, Style>> = { info: "cyan", warn: "yellow", error: "red" };
const CLEAR_LINE = "\r\x1b[2K";

let isShowingProgress = false;

function write(stream: NodeJS.WriteStream, text: string, style?: Style): void {
  clearProgress();
  const isColoured = style && stream.isTTY && stream.hasColors() && !process.env.NO_COLOR;
  stream.write(`${isColoured ? styleText(style, text) : text}\n`);
}

export function printResult(text: string): void {
  write(process.stdout, text);
}

export function printScriptOutput(text: string, level: OutputLevel): void {
  write(process.stdout, text, LEVEL_STYLES[level]);
}

export function printNote(text: string): void {
  write(process.stderr, text, "dim");
}

export function printProblem(text: string): void {
  write(process.stderr, text, "red");
}

/** One line that rewrites itself in a terminal. A pipe gets nothing, or with `everyStep` a line for each. */
export function showProgress(progress: Progress, everyStep: boolean): void {
  const line = describeProgress(progress);
  if (everyStep) printNote(line);
  else if (process.stderr.isTTY) {
    process.stderr.write(CLEAR_LINE + line.slice(0, process.stderr.columns - 1));
    isShowingProgress = true;
  }
}

export function clearProgress(): void {
  if (isShowingProgress) process.stderr.write(CLEAR_LINE);
  isShowingProgress = false;
}
