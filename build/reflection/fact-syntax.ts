// Reads the table in src/reflection/facts. Its README describes the notation.
import { readFileSync } from "node:fs";

const MODIFIERS = [
  "added",
  "closed",
  "deprecated",
  "dropped",
  "event",
  "former",
  "hidden",
  "method",
  "old",
  "plugin",
  "readonly",
  "saved",
  "unsaved",
  "yielding",
] as const;
export type Modifier = (typeof MODIFIERS)[number];

export interface Fact {
  /** The file and line, for errors. */
  where: string;
  name: string;
  modifiers: Set<Modifier>;
  storedName: string | undefined;
  becomes: string[] | undefined;
  type: string | undefined;
  value: string | undefined;
}

export interface ClassFacts {
  where: string;
  name: string;
  /** Given only for a class that the typings lack. */
  superclass: string | undefined;
  flags: string[];
  facts: Fact[];
}

const HEADING = /^(\w+(?:, \w+)*)(?: < (\w+))?(?:: ([a-z ]+))?$/;
const NAME = String.raw`(?:\w+|"[^"]+")`;
const FACT = new RegExp(
  String.raw`^((?:(?:${MODIFIERS.join("|")}) )*)(${NAME}(?:, ${NAME})*)(?: as (${NAME}))?(?: becomes ([\w ]+))?(?:: ([\w.]+))?(?: = (.+))?$`,
);

function unquoted(name: string): string {
  return name.replaceAll('"', "");
}

function parseFacts(text: string, where: string): Fact[] {
  const match = FACT.exec(text);
  if (match === null) throw new Error(`${where}: cannot read "${text}"`);
  const [, modifiers = "", names = "", storedName, becomes, type, value] = match;
  return names.split(", ").map((name) => ({
    where,
    name: unquoted(name),
    modifiers: new Set(modifiers.split(" ") as Modifier[]),
    storedName: storedName && unquoted(storedName),
    becomes: becomes?.split(" "),
    type,
    value,
  }));
}

export function readFactFile(path: string): ClassFacts[] {
  const classes: ClassFacts[] = [];
  let facts: Fact[] = [];
  for (const [index, line] of readFileSync(path, "utf8").split(/\r?\n/).entries()) {
    const where = `${path}:${index + 1}`;
    if (/^\s*(#|$)/.test(line)) continue;
    if (line.startsWith(" ")) {
      for (const text of line.trim().split("; ")) facts.push(...parseFacts(text, where));
      continue;
    }
    const match = HEADING.exec(line);
    if (match === null) throw new Error(`${where}: cannot read "${line}"`);
    const [, names = "", superclass, flags] = match;
    facts = [];
    for (const name of names.split(", "))
      classes.push({ where, name, superclass, flags: flags?.split(" ") ?? [], facts });
  }
  return classes;
}
