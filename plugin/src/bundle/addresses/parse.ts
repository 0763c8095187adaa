import { fail } from "../runtime/failure";
import { excerpt, parseJson, trim } from "../values/text";

export interface Segment {
  name: string;
  /** A quoted name is taken as it is. A bare one may also be a ref, `game`, or a part of a name that has dots. */
  quoted: boolean;
}

const LOOKUP_METHODS = ["GetService", "FindFirstChild", "WaitForChild"];

function refuse(address: string, why: string): never {
  return fail(
    "bad_input",
    `${excerpt(address)} is not an address: ${why}`,
    'Write Workspace.Model.Part, Workspace["Shop v1.2"].Door or @a3.Trunk.',
  );
}

/** The string literal that starts at `from`, and the position after it. */
function readLiteral(address: string, from: number): LuaTuple<[string, number]> {
  const mark = address.sub(from, from);
  if (mark !== '"' && mark !== "'") refuse(address, "a name in brackets must be quoted; same-named siblings have refs");
  let at = from + 1;
  while (address.sub(at, at) !== mark) {
    if (at > address.size()) refuse(address, "a quote is not closed");
    at += address.sub(at, at) === "\\" ? 2 : 1;
  }
  let body = address.sub(from + 1, at - 1);
  if (body.find("\\", 1, true)[0] === undefined) return $tuple(body, at + 1);
  if (mark === "'") [body] = body.gsub("\\?.", (piece) => (piece === "\\'" ? "'" : piece === '"' ? '\\"' : piece));
  const decoded = parseJson(`["${body}"]`) as string[] | undefined;
  return $tuple(decoded?.[0] ?? refuse(address, "a quoted name has an escape that JSON does not"), at + 1);
}

function skip(address: string, from: number, pattern: string): number | undefined {
  const [, last] = address.find(`^${pattern}`, from);
  return last === undefined ? undefined : last + 1;
}

/** Where the quoted name of a `:GetService("...")` call at `from` starts. */
function skipLookup(address: string, from: number): number | undefined {
  return LOOKUP_METHODS.mapFiltered((method) => skip(address, from, `:${method}%(%s*`))[0];
}

export function parseAddress(text: string): Segment[] {
  const address = trim(text);
  const segments: Segment[] = [];
  let at = 1;
  while (at <= address.size()) {
    const inBrackets = skip(address, at, "%.?%[%s*");
    const opened = inBrackets ?? skipLookup(address, at);
    const start = opened ?? (at === 1 ? 1 : (skip(address, at, "%.") ?? refuse(address, "a dot is missing")));
    if (opened !== undefined || address.sub(start, start) === '"') {
      const [name, after] = readLiteral(address, start);
      const closer = opened === undefined ? "" : inBrackets === undefined ? "%s*%)" : "%s*%]";
      at = skip(address, after, closer) ?? refuse(address, "a bracket is not closed");
      segments.push({ name, quoted: true });
    } else {
      at = start;
      while (true) {
        at = address.find("[.:%[]", at)[0] ?? address.size() + 1;
        if (address.sub(at, at) !== ":" || skipLookup(address, at) !== undefined) break;
        at++;
      }
      if (at === start) refuse(address, "a name is empty");
      segments.push({ name: address.sub(start, at - 1), quoted: false });
    }
  }
  return segments.isEmpty() ? refuse(text, "it is empty") : segments;
}
