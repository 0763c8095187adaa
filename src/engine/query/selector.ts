export type Test =
  | { kind: "class" | "tag" | "name"; name: string }
  | { kind: "property" | "attribute"; name: string; value: string | undefined }
  | { kind: "not" | "has"; selectors: Selector[] };

/** One step down the tree, and what an instance there must pass. */
export interface SelectorStep {
  isChild: boolean;
  tests: Test[];
}

export type Selector = SelectorStep[];

const MAX_NESTING = 32;
const WORD = /[\w\-\u0080-\uffff]+|"[^"]*"|'[^']*'/y;
const VALUE = /"[^"]*"|'[^']*'|[^\s\]"']+/y;

class Parser {
  #position = 0;

  constructor(private readonly text: string) {}

  parse(): Selector[] {
    const selectors = this.#list(0);
    if (this.#position < this.text.length) throw this.#error("a selector");
    return selectors;
  }

  #list(depth: number): Selector[] {
    if (depth > MAX_NESTING) throw this.#error("less nesting");
    const selectors = [this.#selector(depth)];
    while (this.#take(",")) selectors.push(this.#selector(depth));
    return selectors;
  }

  #selector(depth: number): Selector {
    const steps: Selector = [];
    for (;;) {
      const isDescendant = this.#take(">>");
      const isChild = !isDescendant && this.#take(">");
      if (steps.length > 0 && !isDescendant && !isChild) return steps;
      const tests: Test[] = [];
      for (let test = this.#test(depth); test !== undefined; test = this.#test(depth)) tests.push(test);
      if (tests.length === 0) throw this.#error("a selector");
      steps.push({ isChild, tests });
    }
  }

  #test(depth: number): Test | undefined {
    if (this.#take(".")) return { kind: "tag", name: this.#expect(WORD, "a tag") };
    if (this.#take("#")) return { kind: "name", name: this.#expect(WORD, "a name") };
    if (this.#take("[")) {
      const kind = this.#take("$") ? "attribute" : "property";
      const name = this.#expect(WORD, "a name");
      const value = this.#take("=") ? this.#expect(VALUE, "a value") : undefined;
      if (value === undefined && kind === "property") throw this.#error('"="');
      if (!this.#take("]")) throw this.#error('"]"');
      return { kind, name, value };
    }
    for (const kind of ["not", "has"] as const) {
      if (!this.#take(`:${kind}(`)) continue;
      const selectors = this.#list(depth + 1);
      if (!this.#take(")")) throw this.#error('")"');
      return { kind, selectors };
    }
    const name = this.#match(/\w+/y);
    return name === undefined ? undefined : { kind: "class", name };
  }

  #take(token: string): boolean {
    this.#match(/\s*/y);
    const isThere = this.text.startsWith(token, this.#position);
    if (isThere) this.#position += token.length;
    return isThere;
  }

  #match(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#position;
    const found = pattern.exec(this.text)?.[0];
    this.#position += found?.length ?? 0;
    return found;
  }

  #expect(pattern: RegExp, what: string): string {
    this.#match(/\s*/y);
    const found = this.#match(pattern);
    if (found === undefined) throw this.#error(what);
    return /^["']/.test(found) ? found.slice(1, -1) : found;
  }

  #error(expected: string): Error {
    return new Error(`Invalid selector: expected ${expected} at character ${this.#position + 1}`);
  }
}

/** Parses the argument of `QueryDescendants`: selectors with commas between them. */
export function parseSelectors(text: string): Selector[] {
  return new Parser(text).parse();
}
