const MAX_BYTES = 250;
const MAX_DEPTH = 3;

function describeTable(value: Map<unknown, unknown>, depth: number): string {
  if (depth >= MAX_DEPTH) return "{...}";
  let text = "";
  let position = 1;
  for (const [key, item] of pairs(value)) {
    if (text.size() > MAX_BYTES) break;
    const label = key === position ? "" : typeOf(key) === "string" ? `${key}=` : `[${describe(key, MAX_DEPTH)}]=`;
    text += `${text === "" ? "" : ", "}${label}${describe(item, depth + 1)}`;
    position += 1;
  }
  return `{${text}}`;
}

function describe(value: unknown, depth: number): string {
  const kind = typeOf(value);
  if (kind === "table") return describeTable(value as Map<unknown, unknown>, depth);
  if (kind === "Instance") return (value as Instance).GetFullName();
  if (kind === "string") return `"${(value as string).sub(1, MAX_BYTES)}"`;
  return kind === "function" ? kind : tostring(value);
}

/** JSON takes only valid UTF-8. */
function shortened(text: string): string {
  const cut = text.sub(1, MAX_BYTES);
  const [length, invalidAt] = utf8.len(cut);
  const valid = length ? cut : cut.sub(1, (invalidAt ?? 1) - 1);
  return valid === text ? text : `${valid}...`;
}

/** The text that one hit logs. A value that throws must not break the game's script. */
function logPoint(heading: string, names: string[], getters: (() => unknown)[]): string {
  const values: { name: string; value: string }[] = [];
  for (const [index, getter] of ipairs(getters)) {
    const [isRead, text] = pcall(() => describe(getter(), 0));
    values.push({ name: shortened(names[index - 1]), value: shortened(isRead ? text : `<${text}>`) });
  }
  const stack = debug.traceback(undefined, 2).sub(1, 1200).match(".*\n")[0] ?? "";
  return heading + game.GetService("HttpService").JSONEncode({ stack, values });
}

export = logPoint;
