import type { Node, Statement } from "luau-parser";
import { parse, walk } from "./parse.js";
import { tokenize } from "./tokens.js";

export interface StatementSpot {
  line: number;
  /** From 1. */
  column: number;
  /** The locals of its function that it can see, and the outer ones that the function uses. Nearest first. */
  variables: string[];
}

/** The names that `node` brings into scope for `child`. */
function declaredFor(node: Node, child: Node): string[] {
  switch (node.type) {
    case "Block":
      return node.statements.slice(0, node.statements.indexOf(child as never)).flatMap((earlier) => {
        return earlier.type === "LocalStatement" ? earlier.names.map(({ name }) => name) : [];
      });
    case "FunctionBody":
      return node.params.map(({ name }) => name);
    case "FunctionDeclarationStatement":
      return node.isMethod ? ["self"] : [];
    case "NumericForStatement":
      return child === node.body ? [node.variable.name] : [];
    case "GenericForStatement":
      return child === node.body ? node.variables.map(({ name }) => name) : [];
    default:
      return [];
  }
}

function namesUsedIn(root: Node): Set<string> {
  const names = new Set<string>();
  walk(root, (node) => node.type === "Identifier" && names.add(node.name));
  return names;
}

/** The first statement that starts at or after `line`. Undefined too for code that does not parse. */
export function statementAt(source: string, line: number): StatementSpot | undefined {
  const program = parse(tokenize(source));
  if (!program) return undefined;
  const parents = new Map<Node, Node | undefined>();
  let found: Statement | undefined;
  walk(program, (node, parent) => {
    parents.set(node, parent);
    if (parent?.type !== "Block" || node.type.includes("TypeAlias")) return;
    if ((node as Statement).line.start >= line) found ??= node as Statement;
  });
  if (!found) return undefined;
  const variables: string[] = [];
  // A debugger can see an outer local only if the function uses it.
  let used: Set<string> | undefined;
  for (let child: Node = found, node = parents.get(child); node; child = node, node = parents.get(node)) {
    variables.push(
      ...declaredFor(node, child)
        .filter((name) => used?.has(name) ?? true)
        .reverse(),
    );
    if (node.type === "FunctionBody") used ??= namesUsedIn(node);
  }
  const named = [...new Set(variables)].filter((name) => name !== "_");
  return { line: found.line.start, column: found.column.start, variables: named };
}
