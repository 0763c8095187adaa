import { distance } from "fastest-levenshtein";
import { StudlinkError } from "../../core/errors.js";
import { applySplices, findExact, Lines, lineEndOf, type Splice, withLineEnd } from "./lines.js";

export interface Edit {
  old?: string;
  all?: boolean;
  start_line?: number;
  end_line?: number;
  after_line?: number;
  new: string;
}

export interface EditedText {
  source: string;
  /** The line of the new text at which each change begins. */
  changedLines: number[];
}

const SHOWN_LINES = 12;
const COMPARED_CHARACTERS = 200;

/** Applies every edit to the original text, or throws for the first that does not fit. */
export function applyEdits(source: string, edits: Edit[]): EditedText {
  const lines = new Lines(source);
  const splices = edits
    .flatMap((edit, index) => splicesOf(lines, edit, `Edit ${index + 1}`).map((splice) => ({ ...splice, index })))
    .sort((a, b) => a.start - b.start || a.end - b.end);
  splices.forEach((splice, position) => {
    const previous = splices[position - 1];
    if (previous !== undefined && splice.start < previous.end) {
      const message = `Edits ${previous.index + 1} and ${splice.index + 1} overlap at line ${lines.lineAt(splice.start)}.`;
      throw new StudlinkError("bad_input", message, {
        hint: "All edits refer to the original text. Join them into one.",
      });
    }
  });
  // An insertion after a last line with no line end needs one, unless another edit has just given it one.
  splices.forEach((splice, position) => {
    if (splice.start < source.length || edits[splice.index].after_line === undefined) return;
    const isOpen = /[^\n]/.test(applySplices(source, splices.slice(0, position)).slice(-1));
    if (isOpen) splice.text = lineEndOf(source) + splice.text;
  });
  return spliced(source, splices);
}

export function spliced(source: string, splices: Splice[]): EditedText {
  const edited = new Lines(applySplices(source, splices));
  const changedLines = new Set<number>();
  let growth = 0;
  for (const { start, end, text } of splices) {
    changedLines.add(edited.lineAt(start + growth + (/^\r?\n/.exec(text)?.[0].length ?? 0)));
    growth += text.length - (end - start);
  }
  return { source: edited.text, changedLines: [...changedLines] };
}

function splicesOf(lines: Lines, edit: Edit, label: string): Splice[] {
  const ways = [edit.old, edit.start_line, edit.after_line].filter((way) => way !== undefined).length;
  const hasStrayOption =
    (edit.end_line !== undefined && edit.start_line === undefined) || (edit.all === true && edit.old === undefined);
  if (ways !== 1 || hasStrayOption) {
    throw new StudlinkError("bad_input", `${label} needs exactly one of old, start_line and after_line.`, {
      hint: "Write {old, new, all?}, {start_line, end_line?, new} or {after_line, new}.",
    });
  }
  const text = withLineEnd(edit.new, lineEndOf(lines.text));
  if (edit.old !== undefined) return locate(lines, edit.old, edit.all === true, label).map((at) => ({ ...at, text }));
  if (edit.after_line !== undefined) return [lineSplice(lines, edit.after_line + 1, edit.after_line, text, label)];
  const first = edit.start_line ?? 1;
  const last = edit.end_line ?? first;
  if (last < first) throw new StudlinkError("bad_input", `${label}: end_line ${last} is before start_line ${first}.`);
  return [lineSplice(lines, first, last, text, label)];
}

/** Puts whole lines in place of `first` to `last`. With `last` before `first`, it only inserts. */
function lineSplice(lines: Lines, first: number, last: number, text: string, label: string): Splice {
  if (last > lines.count) {
    throw new StudlinkError("bad_input", `${label}: there is no line ${last}; the script has ${lines.count}.`);
  }
  const [start, end] = [lines.startOf(first), lines.startOf(last + 1)];

  const isAtOpenEnd = end === lines.text.length && end > 0 && !lines.text.endsWith("\n");
  const needsLineEnd = !isAtOpenEnd && !text.endsWith("\n") && (text !== "" || last < first);
  return { start, end, text: needsLineEnd ? text + lineEndOf(lines.text) : text };
}

function locate(lines: Lines, old: string, all: boolean, label: string): { start: number; end: number }[] {
  const found = findExact(lines.text, old);
  if (found.length === 0) {
    throw new StudlinkError("not_found", `${label}: the old text is not in the script.`, {
      hint: nearestText(lines, old),
    });
  }
  if (all) return found;
  // Occurrences that overlap are just as ambiguous.
  const isAmbiguous = found.length > 1 || lines.text.includes(old, found[0].start + (/^\r?\n/.test(old) ? 2 : 1));
  if (!isAmbiguous) return found;
  const where = [...new Set(found.map(({ start }) => lines.lineAt(start)))];
  const list = where.slice(0, SHOWN_LINES).join(", ") + (where.length > SHOWN_LINES ? ", …" : "");
  throw new StudlinkError(
    "ambiguous",
    `${label}: the old text occurs ${Math.max(2, found.length)} times, at line ${list}.`,
    {
      hint: "Add neighbouring text to old, or set all.",
    },
  );
}

/** The run of lines that is most like `wanted`, as a hint. */
function nearestText(lines: Lines, wanted: string): string | undefined {
  const comparable = (line: string): string => line.trim().slice(0, COMPARED_CHARACTERS);
  const wantedLines = wanted.trim().split("\n").slice(0, SHOWN_LINES).map(comparable);
  const present = Array.from({ length: lines.count }, (_, index) => comparable(lines.at(index + 1)));
  let best = { first: 0, cost: Number.POSITIVE_INFINITY };
  for (let first = 0; first < present.length; first++) {
    let cost = 0;
    for (let offset = 0; offset < wantedLines.length && cost < best.cost; offset++) {
      const [line, part] = [present[first + offset] ?? "", wantedLines[offset]];
      // The wanted text may be only a part of the line, so what the line has in addition costs little.
      cost += distance(line, part) - 0.9 * Math.max(0, line.length - part.length);
    }
    if (cost < best.cost) best = { first: first + 1, cost };
  }
  if (best.first === 0) return undefined;
  const last = Math.min(lines.count, best.first + wantedLines.length - 1);
  const shown = withLineEnd(lines.slice(best.first, last), "\n")
    .trimEnd()
    .slice(0, SHOWN_LINES * COMPARED_CHARACTERS);
  return `The nearest text, at line ${best.first}, is ${JSON.stringify(shown)}`;
}
