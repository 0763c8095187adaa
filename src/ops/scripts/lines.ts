/** A text's lines. Only LF ends one, as in Luau, and a final one begins no further line. */
export class Lines {
  /** The offset of each line's start, and then of the text's end. */
  private readonly starts: number[] = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.starts.push(at + 1);
    if (this.starts.at(-1) !== text.length) this.starts.push(text.length);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  /** Lines count from 1. The line after the last starts at the text's end. */
  startOf(line: number): number {
    return this.starts[line - 1];
  }

  /** With their line ends. */
  slice(first: number, last: number): string {
    return this.text.slice(this.starts[first - 1], this.starts[last]);
  }

  /** Without its line end. */
  at(line: number): string {
    let end = this.starts[line];
    if (this.text[end - 1] === "\n") end -= this.text[end - 2] === "\r" ? 2 : 1;
    return this.text.slice(this.starts[line - 1], end);
  }

  lineAt(offset: number): number {
    let [low, high] = [1, this.count];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (this.starts[middle - 1] <= offset) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

/** The line end that a script begins with. */
export function lineEndOf(source: string): string {
  return source[source.indexOf("\n") - 1] === "\r" ? "\r\n" : "\n";
}

export function withLineEnd(text: string, lineEnd: string): string {
  return text.replace(/\r?\n/g, lineEnd);
}

/** Finds `text` exactly, but for its line ends, which may be LF or CRLF. */
export function findExact(source: string, text: string): { start: number; end: number }[] {
  const [first, ...rest] = text.split(/\r?\n/);
  const found: { start: number; end: number }[] = [];
  const anchor = first === "" ? "\n" : first;
  for (let at = source.indexOf(anchor); at >= 0; ) {
    const start = first === "" && source[at - 1] === "\r" ? at - 1 : at;
    let end = start + first.length;
    const matches = rest.every((line) => {
      if (source[end] === "\r") end++;
      end += 1 + line.length;
      return source[end - line.length - 1] === "\n" && source.startsWith(line, end - line.length);
    });
    if (matches) found.push({ start, end });
    at = source.indexOf(anchor, matches ? end : at + 1);
  }
  return found;
}

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** The splices must be in order and must not overlap. */
export function applySplices(source: string, splices: Splice[]): string {
  let result = "";
  let kept = 0;
  for (const { start, end, text } of splices) {
    result += source.slice(kept, start) + text;
    kept = end;
  }
  return result + source.slice(kept);
}
