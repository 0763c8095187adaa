import type { Expression, FunctionBody, Node, Program, Token } from "luau-parser";
import { parse, walk } from "./parse.js";
import { spelling, tokenize } from "./tokens.js";

export interface OutlineEntry {
  /** Such as `Shop:buy(player, item)`. A callback is named after the call that receives it. */
  signature: string;
  start_line: number;
  /** Absent when the script does not parse. */
  end_line?: number;
  /** How many listed functions enclose it. */
  depth: number;
}

/** The named functions of a script, and the callbacks that it passes at its top level. */
export function outline(source: string): OutlineEntry[] {
  const tokens = tokenize(source);
  const program = parse(tokens);
  return program === undefined ? outlineOfTokens(tokens) : outlineOfProgram(program);
}

function outlineOfProgram(program: Program): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  const enclosing: FunctionBody[] = [];
  walk(program, (node, parent) => {
    if (!("func" in node)) return;
    const { func } = node;
    while (enclosing.length > 0 && endsBefore(enclosing[enclosing.length - 1], func)) enclosing.pop();
    const name = nameOf(node, parent);
    const receiver = enclosing.length === 0 && parent !== undefined ? calleeText(parent) : undefined;
    if (name === undefined && receiver === undefined) return;
    const parameters = func.params.map((parameter) => parameter.name);
    if (node.type === "FunctionDeclarationStatement" && node.isMethod && parameters[0] === "self") parameters.shift();
    if (func.hasVarargs) parameters.push("...");
    const list = `(${parameters.join(", ")})`;
    entries.push({
      signature: name === undefined ? `${receiver}(function${list})` : name + list,
      start_line: node.line.start,
      end_line: node.line.end,
      depth: enclosing.length,
    });
    enclosing.push(func);
  });
  return entries;
}

function endsBefore(first: FunctionBody, second: FunctionBody): boolean {
  return (first.line.end - second.line.start || first.column.end - second.column.start) <= 0;
}

function nameOf(node: Node, parent: Node | undefined): string | undefined {
  if (node.type === "LocalFunctionStatement") return node.name.name;
  if (node.type === "FunctionDeclarationStatement") {
    const { base, path, method } = node.target;
    return [base, ...path].map((part) => part.name).join(".") + (method ? `:${method.name}` : "");
  }
  if (parent?.type === "TableFieldNamed") return parent.name.name;
  if (parent?.type === "LocalStatement") return parent.names[parent.init.indexOf(node as Expression)]?.name;
  if (parent?.type === "AssignmentStatement") {
    const target = parent.targets[parent.values.indexOf(node as Expression)];
    return target && pathText(target);
  }
  return parent?.type === "ReturnStatement" ? "return function" : undefined;
}

function calleeText(node: Node): string | undefined {
  if (node.type === "CallExpression") return pathText(node.callee);
  return node.type === "MethodCallExpression" ? `${pathText(node.object)}:${node.method.name}` : undefined;
}

/** A chain of names and calls in short, for messages. */
export function pathText(node: Expression, steps = 6): string {
  if (steps === 0) return "…";
  switch (node.type) {
    case "Identifier":
      return node.name;
    case "StringLiteral":
      return JSON.stringify(node.value.slice(0, 60));
    case "MemberExpression":
      return `${pathText(node.object, steps - 1)}.${node.property.name}`;
    case "IndexExpression":
      return `${pathText(node.object, steps - 1)}[${pathText(node.index, steps - 1)}]`;
    case "CallExpression":
    case "MethodCallExpression": {
      const callee =
        node.type === "CallExpression"
          ? pathText(node.callee, steps - 1)
          : `${pathText(node.object, steps - 1)}:${node.method.name}`;
      return `${callee}(${node.arguments.length === 0 ? "" : pathText(node.arguments[0], steps - 1)})`;
    }
    case "ParenthesizedExpression":
    case "TypeAssertionExpression":
      return pathText(node.expression, steps - 1);
    default:
      return "…";
  }
}

function outlineOfTokens(tokens: Token[]): OutlineEntry[] {
  const entries: OutlineEntry[] = [];
  tokens.forEach((token, index) => {
    if (spelling(token) !== "function" || tokens[index + 1].type !== "Identifier") return;
    let signature = "";
    for (let at = index + 1; tokens[at]?.line === token.line && !signature.endsWith(")") && at < index + 60; at++) {
      const word = spelling(tokens[at]) ?? "";
      signature += word === "," ? ", " : word;
    }
    entries.push({ signature, start_line: token.line.start, depth: 0 });
  });
  return entries;
}
