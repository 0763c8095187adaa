import type { Node } from "luau-parser";
import { accessOf, type Inference } from "./inference.js";

const CLASS_TESTS = new Set(["IsA", "isA", "ClassName", "className"]);
const NIL_SAFE_OPERATORS = new Set(["and", "or", "not", "==", "~="]);

/** The ways in which a script checks before it acts, so that a line that looks bound to fail may never run. */
export class Guards {
  private readonly testedGlobals = new Set<string>();
  private readonly classTestedNodes = new Set<number>();
  private readonly triedLines: [first: number, last: number][] = [];

  constructor(private readonly inference: Inference) {
    for (const [node, parent] of inference.nodes) {
      const global = inference.globalName(node);
      if (global !== undefined && parent !== undefined) this.noteGlobal(global, parent);
      const tested = CLASS_TESTS.has(accessOf(node)?.name ?? "") ? this.ownerNode(node) : undefined;
      if (tested !== undefined) this.classTestedNodes.add(tested);
    }
  }

  covers(node: Node, line: number): boolean {
    return (
      this.testedGlobals.has(this.inference.globalName(node) ?? "") ||
      this.classTestedNodes.has(this.ownerNode(node) ?? -1) ||
      this.triedLines.some(([first, last]) => line >= first && line <= last)
    );
  }

  private noteGlobal(name: string, parent: Node): void {
    if (parent.type === "CallExpression") {
      const callee = this.inference.globalName(parent.callee) ?? "";
      const [tried] = parent.arguments;
      if (/^type(of)?$/.test(callee)) this.testedGlobals.add(name);
      // One statement in a pcall is the usual way to try what may not exist.
      if (
        /^[xy]?pcall$/.test(name) &&
        tried?.type === "FunctionExpression" &&
        tried.func.body.statements.length === 1
      ) {
        this.triedLines.push([tried.line.start, tried.line.end]);
      }
    } else if ("condition" in parent || ("operator" in parent && NIL_SAFE_OPERATORS.has(parent.operator))) {
      this.testedGlobals.add(name);
    }
  }

  private ownerNode(node: Node): number | undefined {
    const owner = this.inference.valueOf(accessOf(node)?.owner);
    return owner?.kind === "instance" ? owner.node : undefined;
  }
}
