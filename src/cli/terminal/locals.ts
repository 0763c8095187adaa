const LONG_BRACKETS = String.raw`(?:--)?\[(?<level>=*)\[[^]*?\]\k<level>\]`;
const COMMENT_OR_STRING = String.raw`--.*|(?<quote>["'${"`"}])(?:\\[^]|(?!\k<quote>).)*\k<quote>`;
const NAMES = String.raw`(?<names>\w+(?:\s*,\s*\w+)*)(?:\s*:[\w\s.?|{}<>]+)?`;
const DECLARATION = String.raw`(?<declaration>local\s+(?:(?=function\s)|${NAMES}(?=\s*=)))`;
const TOKEN = new RegExp([LONG_BRACKETS, COMMENT_OR_STRING, DECLARATION, String.raw`\w+`].join("|"), "g");
const DEPTH_CHANGES = new Map(Object.entries({ function: 1, do: 1, if: 1, repeat: 1, end: -1, until: -1 }));

/**
 * A `local` would end with its entry. At a prompt it is meant to last, so those outside any block become globals.
 * An `if` expression is taken for a block that never ends, which only leaves the locals after it as they are.
 */
export function withLastingLocals(code: string): string {
  let depth = 0;
  return code.replace(TOKEN, (token: string, ...rest: unknown[]) => {
    const { declaration, names = "" } = rest.at(-1) as Record<string, string | undefined>;
    depth += DEPTH_CHANGES.get(token) ?? 0;
    return declaration !== undefined && depth === 0 ? `${names} ` : token;
  });
}
