import { Keywords, Operators, type Token } from "luau-parser";

// The parser's own lexer gives up at the first odd character and does not look inside interpolated strings, which
// is where hostile code would hide. This one never fails.

const LEXEME = new RegExp(
  [
    String.raw`[A-Za-z_]\w*`,
    String.raw`(?:--)?\[(=*)\[[\s\S]*?(?:\]\1\]|$)`,
    String.raw`--[^\r\n]*`,
    String.raw`\.?\d[\d._]*(?:[eE][+-]?)?\w*`,
    String.raw`\.\.[.=]?|::|->|//=?|[-+*/%^=~<>]=|[\s\S]`,
  ].join("|"),
  "y",
);
const ESCAPE = /\\(?:(\d{1,3})|x([\da-fA-F]{2})|u\{([\da-fA-F]{1,5})\}|z\s*|([\s\S]))/g;
const NAMED_ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };
const STRING_STOPS: Record<string, RegExp> = {
  '"': /\\(?:z\s*|\r\n|[\s\S])|["\n]/g,
  "'": /\\(?:z\s*|\r\n|[\s\S])|['\n]/g,
  "`": /\\(?:z\s*|u\{|\r\n|[\s\S])|[`{\n]/g,
};
const KEYWORDS = new Set<string>(Keywords.filter((keyword) => keyword !== "continue"));
const OPERATORS = new Set<string>(Operators);

/** The tokens of any text, without comments. An interpolated string comes out as `("a" .. (b) .. "c")`. */
export function tokenize(source: string): Token[] {
  return new Lexer(source).run();
}

/** The spelling of a name, keyword or symbol; undefined for a literal, so that a string never passes for code. */
export function spelling(token: Token | undefined): string | undefined {
  return token === undefined || token.type === "Literal" || !("value" in token) ? undefined : token.value;
}

export function stringValue(token: Token | undefined): string | undefined {
  return token?.type === "Literal" && token.kind === "string" ? token.value : undefined;
}

class Lexer {
  private readonly tokens: Token[] = [];
  /** For each open brace, whether it began an interpolation. */
  private readonly braces: boolean[] = [];
  private position = 0;
  private line = { start: 1, end: 1 };
  private column = { start: 1, end: 1 };
  private lineStart = 0;

  constructor(private readonly source: string) {}

  run(): Token[] {
    const { source } = this;
    while (this.position < source.length) {
      const code = source.charCodeAt(this.position);
      if (code > 32) this.readToken();
      else if (code === 10) this.startLine(++this.position);
      else this.position++;
    }
    this.tokens.push({ type: "EOF", line: this.line, column: this.column });
    return this.tokens;
  }

  private startLine(position: number): void {
    this.line = { start: this.line.start + 1, end: this.line.start + 1 };
    this.lineStart = position;
  }

  private readToken(): void {
    const start = this.position;
    LEXEME.lastIndex = start;
    LEXEME.test(this.source);
    this.position = LEXEME.lastIndex;
    const text = this.source.slice(start, this.position);
    this.column = { start: start - this.lineStart + 1, end: this.position - this.lineStart + 1 };
    const first = text[0];

    if (first === "_" || (first >= "a" && first <= "z") || (first >= "A" && first <= "Z")) this.pushWord(text);
    else if (text.startsWith("--")) this.countLines(text, start);
    else if ((first >= "0" && first <= "9") || (first === "." && text.length > 1 && text[1] !== ".")) {
      this.push({ type: "Literal", kind: "number", value: Number(text.replaceAll("_", "")), raw: text });
    } else if (first === "[" && text.length > 1) {
      const bracket = text.indexOf("[", 1) + 1;
      this.push({ type: "Literal", kind: "string", value: text.slice(bracket, -bracket), raw: "" });
      this.countLines(text, start);
    } else if (first === '"' || first === "'") this.readString(first);
    else if (first === "`") this.readInterpolatedPart("(");
    else if (first === "}" && this.braces.pop()) this.readInterpolatedPart(")", "..");
    else {
      if (first === "{") this.braces.push(false);
      this.pushSymbol(text);
    }
  }

  private readInterpolatedPart(...opening: string[]): void {
    for (const symbol of opening) this.pushSymbol(symbol);
    const continues = this.readString("`") === "{";
    if (continues) this.braces.push(true);
    for (const symbol of continues ? ["..", "("] : [")"]) this.pushSymbol(symbol);
  }

  /** Returns the character that ended the string. */
  private readString(quote: string): string | undefined {
    const start = this.position;
    const stops = STRING_STOPS[quote];
    stops.lastIndex = start;
    let stop = stops.exec(this.source);
    while (stop?.[0][0] === "\\") stop = stops.exec(this.source);
    const end = stop?.index ?? this.source.length;
    const raw = this.source.slice(start, end);
    this.position = stop?.[0] === "\n" ? end : end + 1;
    this.column = { start: this.column.start, end: this.position - this.lineStart + 1 };
    this.push({ type: "Literal", kind: "string", value: raw.includes("\\") ? withoutEscapes(raw) : raw, raw });
    this.countLines(raw, start);
    return stop?.[0];
  }

  private countLines(text: string, start: number): void {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.startLine(start + at + 1);
  }

  private pushWord(value: string): void {
    if (value === "nil") this.push({ type: "Literal", kind: "nil", value: null });
    else if (value === "true" || value === "false") {
      this.push({ type: "Literal", kind: "boolean", value: value === "true" });
    } else this.pushPlain(KEYWORDS.has(value) ? "Keyword" : "Identifier", value);
  }

  private pushSymbol(value: string): void {
    this.pushPlain(OPERATORS.has(value) ? "Operator" : "Punctuator", value);
  }

  private pushPlain(type: Token["type"], value: string): void {
    this.tokens.push({ type, value, line: this.line, column: this.column } as Token);
  }

  private push(literal: { type: "Literal"; kind: string; value: unknown; raw?: string }): void {
    this.tokens.push(Object.assign(literal, { line: this.line, column: this.column }) as Token);
  }
}

function withoutEscapes(raw: string): string {
  return raw.replace(ESCAPE, (_, decimal?: string, hex?: string, unicode?: string, other?: string): string => {
    if (decimal !== undefined) return String.fromCharCode(Number(decimal));
    const digits = hex ?? unicode;
    if (digits !== undefined) return String.fromCodePoint(Number.parseInt(digits, 16));
    return other === undefined ? "" : (NAMED_ESCAPES[other] ?? other);
  });
}
