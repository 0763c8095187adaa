import { getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { describeJsonError } from "../../core/json-errors.js";
import { didYouMean } from "../../core/near-names.js";
import { fileError, readText } from "./text-file.js";

/** A value in a JSON file with comments. Reading it as the wrong kind throws an error that names the file and line. */
export class JsonNode {
  private constructor(
    private readonly node: Node,
    private readonly file: { path: string; text: string },
    /** The key that holds it, for errors. */
    private readonly label: string,
  ) {}

  /** Undefined for a file with nothing in it. */
  static readOptional(path: string): JsonNode | undefined {
    const text = readText(path);
    const errors: ParseError[] = [];
    let root: Node | undefined;
    try {
      root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
    } catch (error) {
      throw error instanceof RangeError ? fileError(path, undefined, "it is nested too deeply") : error;
    }
    const [first] = errors;
    if (first === undefined) return root && new JsonNode(root, { path, text }, "the file");
    const cause = describeJsonError(first);
    throw fileError(path, lineAt(text, first.offset), `invalid JSON: ${cause}`);
  }

  static read(path: string): JsonNode {
    const root = JsonNode.readOptional(path);
    if (root === undefined) throw fileError(path, undefined, "it is empty");
    return root;
  }

  get kind(): Node["type"] {
    return this.node.type;
  }

  get line(): number {
    return lineAt(this.file.text, this.node.offset);
  }

  fail(cause: string, hint?: string): never {
    throw fileError(this.file.path, this.line, cause, hint);
  }

  expected(what: string): never {
    return this.fail(`${this.label} must be ${what}`);
  }

  plain(): unknown {
    return getNodeValue(this.node);
  }

  string(): string {
    return this.kind === "string" ? this.node.value : this.expected("a string");
  }

  boolean(): boolean {
    return this.kind === "boolean" ? this.node.value : this.expected("true or false");
  }

  number(): number {
    return this.kind === "number" ? this.node.value : this.expected("a number");
  }

  /** With every digit, also beyond 2^53. */
  bigint(): bigint {
    const digits = this.file.text.slice(this.node.offset, this.node.offset + this.node.length);
    if (/^-?\d+$/.test(digits)) return BigInt(digits);
    return Number.isInteger(this.number()) ? BigInt(this.number()) : this.expected("a whole number");
  }

  items(): JsonNode[] {
    if (this.kind !== "array") this.expected("an array");
    return (this.node.children ?? []).map((child) => new JsonNode(child, this.file, `each item of ${this.label}`));
  }

  entries(): Map<string, JsonNode> {
    if (this.kind !== "object") this.expected("an object");
    return new Map(
      (this.node.children ?? []).map(({ children = [] }) => {
        const [key, value] = children;
        return [key.value, new JsonNode(value, this.file, JSON.stringify(key.value))];
      }),
    );
  }

  required(key: string): JsonNode {
    return this.entries().get(key) ?? this.fail(`${this.label} needs "${key}"`);
  }

  /** An object that may hold only these keys. A null counts as absent. */
  fields<Key extends string>(keys: readonly Key[]): Partial<Record<Key, JsonNode>> {
    const entries = [...this.entries()];
    for (const [key, value] of entries) {
      if (!keys.includes(key as Key)) value.fail(`unknown key ${JSON.stringify(key)}`, didYouMean(key, keys));
    }
    return Object.fromEntries(entries.filter(([, value]) => value.kind !== "null")) as Partial<Record<Key, JsonNode>>;
  }

  /** The index of this string among the choices. */
  choice(choices: readonly string[]): number {
    const index = choices.indexOf(this.string());
    if (index >= 0) return index;
    return this.fail(
      `${JSON.stringify(this.string())} is not a value for ${this.label}`,
      didYouMean(this.string(), choices),
    );
  }
}

function lineAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
