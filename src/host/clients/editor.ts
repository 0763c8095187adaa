export type Entry = Record<string, unknown>;

/** Reads and changes the servers in one kind of config, touching no other byte. Text that does not parse throws. */
export interface ConfigEditor {
  entries(text: string): Record<string, Entry>;
  /** The config has no entry of that name. */
  add(text: string, name: string, entry: Entry): string;
  remove(text: string, name: string): string;
}

export function lineEndOf(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Adds whole lines at the end, with the file's own line ends. */
export function appendLines(text: string, lines: string): string {
  const separator = text === "" || text.endsWith("\n") ? "" : "\n";
  return text + `${separator}${lines.trimEnd()}\n`.replaceAll("\n", lineEndOf(text));
}

export function asEntries(servers: unknown, where: string): Record<string, Entry> {
  if (servers === undefined) return {};
  if (typeof servers !== "object" || servers === null || Array.isArray(servers))
    throw new Error(`${where} is not an object`);
  return servers as Record<string, Entry>;
}
