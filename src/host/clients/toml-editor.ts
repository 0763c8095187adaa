import { parse, stringify, TomlError } from "smol-toml";
import { appendLines, asEntries, type ConfigEditor, type Entry } from "./editor.js";

const TABLE_HEADER = /^\s*\[.*\]\s*(#.*)?$/;

function parseConfig(text: string): Entry {
  try {
    return parse(text);
  } catch (error) {
    throw error instanceof TomlError ? new Error(`line ${error.line}: ${error.message}`) : error;
  }
}

/** Servers as `[key.NAME]` tables. */
export function tomlEditor(key: string): ConfigEditor {
  const isTableOf = (header: string, name: string): boolean => {
    try {
      return name in asEntries(parse(header)[key], key);
    } catch {
      return false;
    }
  };
  return {
    entries: (text: string): Record<string, Entry> => asEntries(parseConfig(text)[key], key),
    add(text: string, name: string, entry: Entry): string {
      const gap = text.trim() === "" || /\n\s*\n$/.test(text) ? "" : "\n";
      return appendLines(text, gap + stringify({ [key]: { [name]: entry } }).replaceAll("\n\n", "\n"));
    },
    remove(text: string, name: string): string {
      let isInside = false;
      const kept = text.split(/(?<=\n)/).filter((line) => {
        if (TABLE_HEADER.test(line.trimEnd())) isInside = isTableOf(line, name);
        return !isInside || /^\s*(#|$)/.test(line);
      });
      return kept.join("");
    },
  };
}
