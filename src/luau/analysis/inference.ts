import {
  analyzeScopes,
  type Binding,
  type CallExpression,
  type Expression,
  getBinding,
  type Identifier,
  type Node,
  type Program,
  type ScopeAnalysis,
  type TypeNode,
} from "luau-parser";
import { getClass, getEnum, getLibrary } from "../../reflection/index.js";
import { type Inferred, instanceOfClass, stringOf, valueOfType } from "./inferred.js";
import { Navigator } from "./navigation.js";
import { parse, walk } from "./parse.js";
import type { PlaceTree, ScriptData } from "./place.js";
import { tokenize } from "./tokens.js";

type Origin = () => Inferred | undefined;

const LISTENING_METHODS = new Set(["Connect", "connect", "Once", "ConnectParallel"]);

/** Runs `analyse` on the script, unless it is beyond the parser or nested too deeply. */
export function withInference<Result>(
  tree: PlaceTree,
  script: ScriptData,
  analyse: (inference: Inference) => Result,
): Result | undefined {
  const program = parse(tokenize(script.source));
  try {
    return program && analyse(new Inference(program, new Navigator(tree, script)));
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Works out what one script's expressions stand for. A variable counts only if it is given a value just once. */
export class Inference {
  /** In source order, each with its parent. */
  readonly nodes: [node: Node, parent: Node | undefined][] = [];
  private readonly scopes: ScopeAnalysis;
  private readonly origins = new Map<object, Origin[]>();
  private readonly values = new Map<object, Inferred | undefined>();
  private readonly targets = new Set<Node>();
  private readonly ownTypes = new Set<string>();

  constructor(
    program: Program,
    readonly navigator: Navigator,
  ) {
    this.scopes = analyzeScopes(program);
    walk(program, (node, parent) => {
      this.nodes.push([node, parent]);
      this.noteOrigins(node, parent);
    });
  }

  /** Undefined for a name that is not a variable, such as a field's. */
  bindingOf(identifier: Identifier): Binding | undefined {
    return getBinding(this.scopes, identifier);
  }

  /** The name of the global that the expression is, unless the script sets that global itself. */
  globalName(node: Node): string | undefined {
    const binding = node.type === "Identifier" ? this.bindingOf(node) : undefined;
    return binding?.kind === "global" && binding.declarationNode === undefined ? binding.name : undefined;
  }

  /** The variables that the script declares. */
  variableNames(): string[] {
    return [...this.scopes.bindings.values()].filter((binding) => binding.declarationNode).map(({ name }) => name);
  }

  isAssigned(node: Node): boolean {
    return this.targets.has(node);
  }

  /** Whether uses of the declared variable can be followed back to its one value. */
  isFollowed(declaration: object): boolean {
    return this.origins.get(declaration)?.length === 1;
  }

  valueOf(node: Expression | undefined): Inferred | undefined {
    return node && this.once(node, () => this.evaluate(node));
  }

  /** The module or asset that a call of `require` names. */
  requiredBy(call: CallExpression): Inferred | undefined {
    const value = this.valueOf(call.arguments[0]);
    return value?.kind === "string" ? this.navigator.stringPath(value.value) : value;
  }

  private once(key: object, compute: Origin): Inferred | undefined {
    if (!this.values.has(key)) {
      // Ends the recursion of `x = x.Parent`.
      this.values.set(key, undefined);
      this.values.set(key, compute());
    }
    return this.values.get(key);
  }

  private addOrigin(declaration: object | undefined, origin: Origin): void {
    if (declaration === undefined) return;
    const origins = this.origins.get(declaration) ?? [];
    origins.push(origin);
    this.origins.set(declaration, origins);
  }

  private noteAssignment(target: Expression, value: Expression | undefined): void {
    this.targets.add(target);
    if (target.type === "Identifier")
      this.addOrigin(this.bindingOf(target)?.declarationNode, () => this.valueOf(value));
  }

  private noteOrigins(node: Node, parent: Node | undefined): void {
    switch (node.type) {
      case "LocalStatement":
        if (node.init.length === 0) break;
        for (const [index, name] of node.names.entries()) this.addOrigin(name, () => this.valueOf(node.init[index]));
        break;
      case "AssignmentStatement":
        for (const [index, target] of node.targets.entries()) this.noteAssignment(target, node.values[index]);
        break;
      case "CompoundAssignmentStatement":
        this.noteAssignment(node.target, undefined);
        break;
      case "NumericForStatement":
        this.addOrigin(node.variable, () => undefined);
        break;
      case "GenericForStatement":
        node.variables.forEach((variable, index) => {
          this.addOrigin(variable, () => (index === 1 ? this.elementOf(node.iterators.at(-1)) : undefined));
        });
        break;
      case "TypeAliasStatement":
      case "ExportTypeAliasStatement":
        this.ownTypes.add((node.type === "TypeAliasStatement" ? node : node.alias).name.name);
        break;
      case "FunctionExpression":
      case "LocalFunctionStatement":
      case "FunctionDeclarationStatement":
        node.func.params.forEach((parameter, index) => {
          this.addOrigin(
            parameter,
            () => this.eventArgument(parent, index) ?? this.annotated(parameter.typeAnnotation),
          );
        });
        break;
    }
  }

  private eventArgument(call: Node | undefined, index: number): Inferred | undefined {
    if (call?.type !== "MethodCallExpression" || !LISTENING_METHODS.has(call.method.name)) return undefined;
    const signal = this.valueOf(call.object);
    return signal?.kind === "event" ? valueOfType(signal.event.parameters[index]?.type) : undefined;
  }

  private annotated(type: TypeNode | undefined): Inferred | undefined {
    if (type?.type !== "TypeReference" || type.namespace !== undefined || this.ownTypes.has(type.base))
      return undefined;
    return getClass(type.base) && instanceOfClass(type.base);
  }

  private elementOf(iterator: Expression | undefined): Inferred | undefined {
    const isWrapped = iterator?.type === "CallExpression" && /^i?pairs$/.test(this.globalName(iterator.callee) ?? "");
    const list = this.valueOf(isWrapped ? iterator.arguments[0] : iterator);
    return list?.kind === "list" ? { ...list, kind: "any of" } : undefined;
  }

  private evaluate(node: Expression): Inferred | undefined {
    switch (node.type) {
      case "StringLiteral":
        return { kind: "string", value: node.value };
      case "NumberLiteral":
        return { kind: "number", value: node.value };
      case "ParenthesizedExpression":
      case "TypeAssertionExpression":
        return this.valueOf(node.expression);
      case "Identifier":
        return this.variable(node);
      case "MemberExpression":
        return this.index(this.valueOf(node.object), node.property.name);
      case "IndexExpression":
        return this.index(this.valueOf(node.object), stringOf(this.valueOf(node.index)));
      case "MethodCallExpression": {
        const owner = this.valueOf(node.object);
        const args = node.arguments.map((argument) => this.valueOf(argument));
        return owner?.kind === "instance" ? this.navigator.call(owner, node.method.name, args) : undefined;
      }
      case "CallExpression":
        return this.construct(node);
      default:
        return undefined;
    }
  }

  private variable(node: Identifier): Inferred | undefined {
    const declaration = this.bindingOf(node)?.declarationNode;
    if (declaration !== undefined) {
      const origins = this.origins.get(declaration);
      return origins?.length === 1 ? this.once(origins, origins[0]) : undefined;
    }
    const name = this.globalName(node);
    if (name === "game" || name === "Game") return this.navigator.game();
    if (name === "workspace" || name === "Workspace") return this.navigator.service("Workspace");
    if (name === "script") return this.navigator.at(this.navigator.script.node);
    if (name === "Enum") return { kind: "enums" };
    return name !== undefined && getLibrary(name)?.statics.size ? { kind: "library", name } : undefined;
  }

  private index(owner: Inferred | undefined, name: string | undefined): Inferred | undefined {
    if (name === undefined) {
      if (owner?.kind === "list") return { ...owner, kind: "any of" };
      const node = owner?.kind === "instance" ? owner.node : undefined;
      return node === undefined ? undefined : { kind: "any of", node, deep: false };
    }
    if (owner?.kind === "instance") return this.navigator.index(owner, name);
    if (owner?.kind === "enums") return getEnum(name) && { kind: "enum", name };
    const member = owner?.kind === "datatype" ? getLibrary(owner.name)?.members.get(name) : undefined;
    return member?.kind === "property" ? valueOfType(member.type) : undefined;
  }

  private construct({ callee, arguments: args }: CallExpression): Inferred | undefined {
    if (callee.type !== "MemberExpression") return undefined;
    const library = this.valueOf(callee.object);
    if (library?.kind !== "library") return undefined;
    if (library.name === "Instance") {
      const className = stringOf(this.valueOf(args[0]));
      return className !== undefined && getClass(className) ? instanceOfClass(className, true) : undefined;
    }
    const member = getLibrary(library.name)?.statics.get(callee.property.name);
    return member?.kind === "function" ? valueOfType(member.returns[0]) : undefined;
  }
}

/** The owner and the name in `owner.name`, `owner["name"]` or `owner:name()`. */
export function accessOf(node: Node): { owner: Expression; name: string; line: number } | undefined {
  if (node.type === "MemberExpression")
    return { owner: node.object, name: node.property.name, line: node.property.line.start };
  if (node.type === "MethodCallExpression")
    return { owner: node.object, name: node.method.name, line: node.method.line.start };
  if (node.type !== "IndexExpression" || node.index.type !== "StringLiteral") return undefined;
  return { owner: node.object, name: node.index.value, line: node.index.line.start };
}
