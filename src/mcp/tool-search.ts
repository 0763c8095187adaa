import MiniSearch from "minisearch";
import type { CatalogEntry } from "../core/catalog.js";

const SHOWN_IN_FULL = 3;
const ALSO_NAMED = 8;

function describe({ name, summary, details, effect, input, examples }: CatalogEntry): string {
  return [
    `${name}: ${summary}${effect === "outside" ? " Call it through tool_publish." : ""}`,
    ...(details ? [details] : []),
    `args: ${JSON.stringify(input)}`,
    ...examples.slice(0, 2).map(({ args }) => `example: ${JSON.stringify(args)}`),
  ].join("\n");
}

function index(entries: CatalogEntry[]): string {
  return entries.map(({ name, summary }) => `${name}: ${summary}`).join("\n");
}

/** The operations that a query names, or else the best matches for its words. */
export function searchTools(query: string, entries: CatalogEntry[]): string {
  const words = query
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  const named = entries.filter(({ name }) => words.includes(name));
  if (named.length > 0 && named.length === words.length) return named.map(describe).join("\n\n");
  const inGroup = entries.filter(({ group }) => words.length === 0 || group === words.join(" "));
  if (inGroup.length > 0) return index(inGroup);

  const search = new MiniSearch<CatalogEntry>({ idField: "name", fields: ["name", "summary", "details"] });
  search.addAll(entries);
  const hits = search.search(query, { boost: { name: 4, summary: 2 }, prefix: true, fuzzy: 0.2 });
  const found = [...new Set([...named, ...hits.flatMap(({ id }) => entries.filter(({ name }) => name === id))])];
  if (found.length === 0) return `Nothing matches. Operations: ${entries.map(({ name }) => name).join(" ")}`;
  const rest = found.slice(SHOWN_IN_FULL, SHOWN_IN_FULL + ALSO_NAMED).map(({ name }) => name);
  return [...found.slice(0, SHOWN_IN_FULL).map(describe), ...(rest.length > 0 ? [`also: ${rest.join(" ")}`] : [])].join(
    "\n\n",
  );
}
