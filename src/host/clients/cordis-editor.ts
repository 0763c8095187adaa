import { type Document, isMap, isSeq, type Node, parseDocument, stringify, type YAMLMap, type YAMLSeq } from "yaml";
import { appendLines, type ConfigEditor, type Entry } from "./editor.js";

const MCP_PLUGIN = "@deepseek-ai/dsh-mcp-client";

interface ServerRow {
  name: string;
  entry: Entry;
  /** What to cut to remove it: the row, or its whole patch when it is alone there. */
  node: Node;
}

function parsePatches(text: string): Document {
  const document = parseDocument(text);
  if (document.errors.length > 0) throw new Error(document.errors[0].message.split("\n")[0]);
  if (document.toJS() !== null && !isSeq(document.contents)) throw new Error("the top level is not a list");
  return document;
}

function serverRows(text: string): ServerRow[] {
  const { contents } = parsePatches(text);
  const patches = isSeq(contents) ? contents.items.filter((patch): patch is YAMLMap => isMap(patch)) : [];
  return patches.flatMap((patch) => {
    const inserted = patch.get("insert");
    const rows = isSeq(inserted) ? inserted.items.filter((row): row is YAMLMap => isMap(row)) : [];
    return rows
      .filter((row) => row.get("name") === MCP_PLUGIN)
      .map((row) => {
        const { serverName, ...entry }: Entry = row.toJSON().config ?? {};
        return { name: String(serverName), entry, node: (inserted as YAMLSeq).items.length === 1 ? patch : row };
      });
  });
}

/** DeepSeek Harness: a YAML list of patches, where a server is a row that a patch inserts. */
export const cordisEditor: ConfigEditor = {
  entries: (text: string): Record<string, Entry> =>
    Object.fromEntries(serverRows(text).map(({ name, entry }) => [name, entry])),
  add(text: string, name: string, entry: Entry): string {
    const row = { id: `mcp-${name}`, name: MCP_PLUGIN, config: { serverName: name, ...entry } };
    const indent = /^( *)- /m.exec(text)?.[1] ?? "";
    const patch = stringify([{ insert: [row] }], { lineWidth: 0 })
      .trimEnd()
      .replace(/^/gm, indent);
    return appendLines(text.replace(/^\[\s*\][ \t]*\r?\n?/m, ""), patch);
  },
  remove(text: string, name: string): string {
    const range = serverRows(text).find((row) => row.name === name)?.node.range;
    if (!range) return text;
    const lineStart = text.lastIndexOf("\n", text.lastIndexOf("-", range[0])) + 1;
    const lastCharacter = text.slice(0, range[1]).trimEnd().length;
    return text.slice(0, lineStart) + text.slice(lastCharacter).replace(/^[ \t]*\r?\n/, "");
  },
};
