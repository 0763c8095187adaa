import { readNumber } from "./numbers";

// Readers for the shapes that JSON input takes. Each gives undefined for input that it does not fit.

export function readList(input: unknown): defined[] | undefined {
  if (!typeIs(input, "table")) return undefined;
  return typeIs(next(input)[0], "string") ? undefined : (input as defined[]);
}

/** An object's fields by lower-case name. A field that is not `allowed` makes the whole object unfit. */
export function readFields(input: unknown, allowed: readonly string[]): Map<string, defined> | undefined {
  if (!typeIs(input, "table")) return undefined;
  const fields = new Map<string, defined>();
  for (const [key, value] of input as Map<unknown, defined>) {
    if (key === "__type") continue;
    if (!typeIs(key, "string") || !allowed.includes(key.lower()) || fields.has(key.lower())) return undefined;
    fields.set(key.lower(), value);
  }
  return fields.isEmpty() ? undefined : fields;
}

export function readEach<T extends defined>(input: unknown, read: (item: defined) => T | undefined): T[] | undefined {
  const list = readList(input);
  const items = list?.mapFiltered(read);
  return items?.size() === list?.size() ? items : undefined;
}

/** A list of numbers, or text such as `1, 2, 3` and `{0.5, 0}, {0, 40}`, which is how Roblox prints values. */
export function readNumberList(input: unknown): number[] | undefined {
  if (!typeIs(input, "string")) return readEach(input, readNumber);
  const words: string[] = [];
  for (const [word] of input.gmatch("[^%s,{}()%[%]]+")) words.push(word as string);
  return readEach(words, readNumber);
}

/** The values of exactly these fields, from an object or from a list in this order. */
export function readTuple(input: unknown, names: readonly string[]): defined[] | undefined {
  const fields = readFields(input, names);
  const values = fields === undefined ? readList(input) : names.mapFiltered((name) => fields.get(name));
  return values?.size() === names.size() ? values : undefined;
}

export function readComponents(input: unknown, names: readonly string[]): number[] | undefined {
  const numbers = readNumberList(readTuple(input, names) ?? input);
  return numbers?.size() === names.size() ? numbers : undefined;
}

export function readBoolean(input: unknown): boolean | undefined {
  if (typeIs(input, "boolean")) return input;
  const word = typeIs(input, "string") ? input.lower() : undefined;
  return word === "true" ? true : word === "false" ? false : undefined;
}

export function tagOf(input: unknown): string | undefined {
  const tag = typeIs(input, "table") ? (input as { __type?: unknown }).__type : undefined;
  return typeIs(tag, "string") ? tag : undefined;
}

/** The plain form inside `{"__type": ..., "value": ...}`; any other input as it is. */
export function untagged(input: unknown): unknown {
  return tagOf(input) === undefined ? input : ((input as { value?: unknown }).value ?? input);
}
