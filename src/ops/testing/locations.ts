import { stripVTControlCharacters } from "node:util";
import type { TestResult } from "./results.js";

export type FileOf = (script: string) => string | undefined;

const MAX_FRAMES = 8;
const MAX_MESSAGE = 4000;
const FRAME = /^\s*(?:at )?(\S.*?):(\d+)(?:(?: function| in) (\S+))?$/;
/** The scripts through which Studlink runs a caller's code. */
export const OUR_SCRIPT = /^Studlink$|(Service|PlayerScripts)\.Studlink$|(^|\.)bundle\/[\w/-]+$/;
const JEST_HEADING = /^● Test suite failed to run\s*/;
const POSITION = /^(\w+ hook: |Error during planning: )?([^\n:]+):(\d+): /;

interface Frame {
  script: string;
  line: number;
  name?: string;
}

export interface ErrorOrigin {
  /** The spec or test script. */
  script: string;
  fileOf: FileOf;
  /** Whether a script belongs to the test framework, whose frames only hide the test's own. */
  isFramework(script: string): boolean;
}

export function frameOf(text: string): Frame | undefined {
  const [, script, line, name] = FRAME.exec(text) ?? [];
  return script === undefined || /:\d+: /.test(script) ? undefined : { script, line: Number(line), name };
}

/** Splits a message with its traceback, and points at the test's own line. */
export function describeError(
  text: string,
  { script, fileOf, isFramework }: ErrorOrigin,
): Pick<TestResult, "message" | "trace" | "file" | "line"> {
  const [first, ...rest] = stripVTControlCharacters(text).trim().split("\n");
  const isHidden = (name: string): boolean => OUR_SCRIPT.test(name) || isFramework(name);
  const frames: Frame[] = [];
  const lines = [first];
  for (const line of rest) {
    const frame = frameOf(line);
    if (frame && (frame.script.includes(".") || frame.script === script || isHidden(frame.script))) frames.push(frame);
    else lines.push(line);
  }
  let message = lines.join("\n").trim().replace(JEST_HEADING, "");
  // Each time that an error was passed on, it gained another position.
  for (let found = POSITION.exec(message); found; found = POSITION.exec(message)) {
    frames.unshift({ script: found[2], line: Number(found[3]) });
    message = message.replace(POSITION, "$1");
  }
  const own = frames.filter((frame) => !isHidden(frame.script));
  const spot = own.find((frame) => frame.script === script);
  const trace = new Map<string, string | undefined>();
  for (const { script, line, name } of own) {
    const position = `${fileOf(script) ?? script}:${line}`;
    trace.set(position, trace.get(position) ?? name);
  }
  return {
    message: message.slice(0, MAX_MESSAGE),
    trace: [...trace].slice(0, MAX_FRAMES).map(([position, name]) => (name ? `${position} in ${name}` : position)),
    ...(spot && { file: fileOf(script) ?? script, line: spot.line }),
  };
}
