import detectIndent from "detect-indent";
import { createScanner, findNodeAtLocation, type Node, type ParseError, parse, parseTree } from "jsonc-parser";
import { describeJsonError } from "../../core/json-errors.js";
import { asEntries, type ConfigEditor, type Entry, lineEndOf } from "./editor.js";

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

function parseConfig(text: string): Entry {
  const errors: ParseError[] = [];
  const config: unknown = parse(text, errors, OPTIONS);
  if (errors.length === 0) return asEntries(config, "the top level");
  throw new Error(`line ${text.slice(0, errors[0].offset).split("\n").length}: ${describeJsonError(errors[0])}`);
}

// The library's own edits reformat the neighbouring entry and drop comments, so these two splice the text instead.

function insertFirst(text: string, object: Node, depth: number, key: string, value: unknown): string {
  const unit = detectIndent(text).indent || "  ";
  const lines = `\n${JSON.stringify(key)}: ${JSON.stringify(value, undefined, unit)}`.replaceAll(
    "\n",
    `\n${unit.repeat(depth + 1)}`,
  );
  const afterBrace = object.offset + 1;
  const restOfLine = /^[ \t]*(\/\/[^\r\n]*)?(?=\r?\n)/.exec(text.slice(afterBrace));
  const closing = restOfLine ? "" : `\n${unit.repeat(depth)}`;
  const inserted = object.children?.length ? `${lines},` : lines + closing;
  const at = afterBrace + (restOfLine?.[0].length ?? 0);
  return text.slice(0, at) + inserted.replaceAll("\n", lineEndOf(text)) + text.slice(at);
}

function commaAfter(text: string, node: Node | undefined): number | undefined {
  if (!node) return undefined;
  const scanner = createScanner(text, true);
  scanner.setPosition(node.offset + node.length);
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

function cut(text: string, property: Node): string {
  const siblings = property.parent?.children ?? [];
  const comma = commaAfter(text, property) ?? commaAfter(text, siblings[siblings.indexOf(property) - 1]);
  const end = property.offset + property.length;
  const withoutComma = (from: number, to: number): string =>
    comma !== undefined && comma >= from && comma < to
      ? text.slice(from, comma) + text.slice(comma + 1, to)
      : text.slice(from, to);
  const [before, after] = [withoutComma(0, property.offset), withoutComma(end, text.length)];
  const ownsItsLines = /^[ \t]*\r?\n/.test(after);
  return (ownsItsLines ? before.replace(/\r?\n[ \t]*$/, "") : before) + after;
}

/** JSON with comments. `pathIn` gives the keys that lead to the servers, which may depend on what the file holds. */
export function jsonEditor(pathIn: (config: Entry) => string[]): ConfigEditor {
  return {
    entries(text: string): Record<string, Entry> {
      const config = parseConfig(text);
      return pathIn(config).reduce((object, key) => asEntries(object[key], key), config) as Record<string, Entry>;
    },
    add(given: string, name: string, entry: Entry): string {
      const text = parseTree(given, [], OPTIONS) ? given : `${given}${/[^\n]$/.test(given) ? "\n" : ""}{}\n`;
      const root = parseTree(text, [], OPTIONS) as Node;
      const path = [...pathIn(parseConfig(text)), name];
      const depth = path.findIndex((_key, index) => !findNodeAtLocation(root, path.slice(0, index + 1)));
      const value = path.slice(depth + 1).reduceRight<unknown>((inner, key) => ({ [key]: inner }), entry);
      return insertFirst(text, findNodeAtLocation(root, path.slice(0, depth)) as Node, depth, path[depth], value);
    },
    remove(text: string, name: string): string {
      const root = parseTree(text, [], OPTIONS);
      const property = root && findNodeAtLocation(root, [...pathIn(parseConfig(text)), name])?.parent;
      return property ? cut(text, property) : text;
    },
  };
}
