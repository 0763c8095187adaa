import { type Node, ParseError, type Program, parseTokens, type Token } from "luau-parser";
import { spelling } from "./tokens.js";

/** The syntax tree, or undefined for code that is broken or beyond the parser. The compiler alone judges syntax. */
export function parse(tokens: Token[]): Program | undefined {
  try {
    return parseTokens(simplified(tokens));
  } catch (error) {
    if (error instanceof ParseError || error instanceof RangeError) return undefined;
    throw error;
  }
}

const AFTER_A_NAME = new Set(["(", ")", "[", "]", "{", "}", ".", ":", "::", ",", "and", "or", "then", "do", "in"]);
const BEFORE_A_NAME = new Set([".", ":", ",", "local", "function", "return", "not", "and", "or", "until"]);

/** Rewrites what the parser does not know into code that means the same to an analysis. */
function simplified(tokens: Token[]): Token[] {
  const kept: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const word = spelling(token);
    const following = tokens[index + 1];
    const next = spelling(following);
    if (word === "@" && next !== undefined)
      index = next === "[" ? closingIndex(tokens, index + 1, "[", "]") : index + 1;
    else if (word === "<" && next === "<") index = closingIndex(tokens, index, "<", ">");
    else if (word === "type" && next === "function") {
      if (spelling(kept.at(-1)) === "export") kept.pop();
      index = blockEndIndex(tokens, index + 1);
    } else if (word === "continue" && isStatement(tokens[index - 1], following)) {
      kept.push({ ...token, type: "Keyword", value: "continue" });
    } else if (!((word === "read" || word === "write") && isFieldModifier(tokens, index))) kept.push(token);
  }
  return kept;
}

function isStatement(previous: Token | undefined, next: Token): boolean {
  if (previous?.type === "Operator" || next.type === "Operator" || next.type === "Literal") return false;
  return !AFTER_A_NAME.has(spelling(next) ?? "") && !BEFORE_A_NAME.has(spelling(previous) ?? "");
}

function isFieldModifier(tokens: Token[], index: number): boolean {
  if (!["{", ",", ";"].includes(spelling(tokens[index - 1]) ?? "")) return false;
  const next = tokens[index + 1];
  const isKey = spelling(next) === "[" && spelling(tokens[closingIndex(tokens, index + 1, "[", "]") + 1]) === ":";
  return isKey || (next.type === "Identifier" && next.line === tokens[index].line);
}

/** The index of the bracket that closes the one at `start`, or of the last token before the end. */
export function closingIndex(tokens: Token[], start: number, open: string, close: string): number {
  return balancedIndex(tokens, start, (word) => (word === open ? 1 : word === close ? -1 : 0));
}

function blockEndIndex(tokens: Token[], start: number): number {
  return balancedIndex(tokens, start, (word) =>
    ["function", "do", "if"].includes(word) ? 1 : word === "end" ? -1 : 0,
  );
}

function balancedIndex(tokens: Token[], start: number, depthChange: (word: string) => number): number {
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    depth += depthChange(spelling(tokens[index]) ?? "");
    if (depth === 0) return index;
  }
  return tokens.length - 2;
}

/** The fields of each kind of node that hold code, in source order. Type annotations are left out. */
const CODE_FIELDS: Record<string, string[] | undefined> = {
  Program: ["body"],
  Block: ["statements"],
  LocalStatement: ["init"],
  LocalFunctionStatement: ["func"],
  FunctionDeclarationStatement: ["target", "func"],
  FunctionName: ["base"],
  FunctionExpression: ["func"],
  FunctionBody: ["body"],
  AssignmentStatement: ["targets", "values"],
  CompoundAssignmentStatement: ["target", "value"],
  CallStatement: ["expression"],
  DoStatement: ["body"],
  WhileStatement: ["condition", "body"],
  RepeatStatement: ["body", "condition"],
  IfStatement: ["clauses", "alternate"],
  IfClause: ["condition", "body"],
  IfElseExpression: ["clauses", "alternate"],
  NumericForStatement: ["start", "end", "step", "body"],
  GenericForStatement: ["iterators", "body"],
  ReturnStatement: ["arguments"],
  TableExpression: ["fields"],
  TableFieldPositional: ["value"],
  TableFieldNamed: ["value"],
  TableFieldComputed: ["key", "value"],
  BinaryExpression: ["left", "right"],
  UnaryExpression: ["argument"],
  MemberExpression: ["object"],
  IndexExpression: ["object", "index"],
  CallExpression: ["callee", "arguments"],
  MethodCallExpression: ["object", "arguments"],
  ParenthesizedExpression: ["expression"],
  TypeAssertionExpression: ["expression"],
};

/** Visits every statement and expression in source order, each before its children. */
export function walk(root: Node, visit: (node: Node, parent: Node | undefined) => void): void {
  const pending: Node[] = [root];
  const parents: (Node | undefined)[] = [undefined];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    const parent = parents.pop();
    // The clauses of an if expression are the only parts without a type.
    const { type = "IfClause" } = node;
    if (node.type !== undefined) visit(node, parent);
    const fields = CODE_FIELDS[type];
    if (fields === undefined) continue;
    for (let field = fields.length - 1; field >= 0; field--) {
      const held = (node as unknown as Record<string, Node | Node[] | undefined>)[fields[field]];
      if (Array.isArray(held)) for (let index = held.length - 1; index >= 0; index--) pending.push(held[index]);
      else if (held !== undefined) pending.push(held);
    }
    while (parents.length < pending.length) parents.push(node.type === undefined ? parent : node);
  }
}
