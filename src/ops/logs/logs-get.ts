import * as z from "zod";
import { hasRole } from "../../core/places.js";
import { listFooter } from "../../text/lists.js";
import { quote } from "../../text/values.js";
import { connectionOf } from "../link/connection.js";
import type { Log } from "../link/service.js";
import { defineOperation } from "../operation.js";
import { fileAndLine, scriptFiles } from "../projects/script-files.js";

const LEVELS = ["print", "info", "warn", "error"] as const;
const DEFAULT_LIMIT = 50;
/** How long a plugin gets to hand over its newest lines. A stalled one must not hold up the rest. */
const FLUSH_WAIT_MS = 750;

const input = z.object({
  level: z.enum(LEVELS).optional().describe("At least"),
  text: z.string().optional(),
  role: z
    .string()
    .regex(/^(edit|server|client\d*|client:.+)$/i, "Use edit, server, client, client1 or client:NAME")
    .optional(),
  limit: z.number().int().min(1).max(25_000).optional(),
  cursor: z.number().int().min(0).optional(),
});

const line = z.object({
  role: z.string(),
  level: z.enum(LEVELS),
  text: z.string(),
  trace: z.string().optional(),
  /** The file and line of an error in a script of a Rojo project. */
  file: z.string().optional(),
  /** How many times in a row it came. */
  count: z.number(),
  /** Of the last time, in Unix milliseconds. */
  time: z.number(),
});
type Line = z.output<typeof line>;

function matchingLines(sources: Log[], after: number, filter: z.output<typeof input>): [number, Line][] {
  const lowest = LEVELS.indexOf(filter.level ?? "print");
  const needle = filter.text?.toLowerCase() ?? "";
  const found: [number, Line][] = [];
  for (const { origin, entries } of sources) {
    for (const { sequence, ...entry } of entries.slice(entries.findLastIndex((old) => old.sequence <= after) + 1)) {
      if (LEVELS.indexOf(entry.level) < lowest) continue;
      if (needle !== "" && !`${entry.text}\n${entry.trace ?? ""}`.toLowerCase().includes(needle)) continue;
      found.push([sequence, { role: origin.role, ...entry }]);
    }
  }
  return found.sort(([left], [right]) => left - right);
}

function formatLine({ role, level, text, trace, file, count }: Line, showsRole: boolean): string {
  const labels = [showsRole && role, level !== "print" && level, quote(text), count > 1 && `*${count}`];
  return [...labels, trace !== undefined && `at ${quote(trace)}`, file !== undefined && `in ${quote(file)}`]
    .filter(Boolean)
    .join(" ");
}

export const logsGet = defineOperation({
  name: "logs_get",
  group: "core",
  summary: "Read Output: the latest lines, or those after a cursor.",
  details: `Gives the lines of a place and of its playtests, also after they have stopped, with repeats folded and each
error's stack trace attached. \`text\` is a substring in any letter case. \`role\` is \`edit\`, \`server\`, \`client\`,
\`client2\` or \`client:NAME\`. Without a cursor you get the last ${DEFAULT_LIMIT} lines that match; cursor \`0\` starts at
the first. The hub keeps up to 25,000 lines for each DataModel, cuts a line at 8,000 bytes, and counts the lines that it
had to drop. Logs and cursors last as long as the hub does.`,
  effect: "read",
  input,
  output: z.object({
    lines: z.array(line),
    /** How many lines match, after the cursor if there is one. */
    total: z.number(),
    /** Gives the lines after these. */
    cursor: z.number(),
    /** Lines that were dropped for lack of room, whether or not they would have matched. */
    lost: z.number(),
  }),
  examples: [
    { title: "The latest lines", args: {} },
    { title: "The server's warnings and errors", args: { role: "server", level: "warn" } },
    { title: "What has come since an earlier call", args: { cursor: 120 } },
  ],
  async run(args, context) {
    const { link } = context;
    const { editorId, role: selectedRole } = link.locate(await connectionOf(context));
    const connections = link.connections().filter((connection) => link.locate(connection).editorId === editorId);
    await Promise.all(connections.map((connection) => connection.ping(FLUSH_WAIT_MS)));

    const role = args.role ?? (selectedRole === "edit" ? undefined : selectedRole);
    const sources = link.logs.sourcesOf(editorId).filter(({ origin }) => role === undefined || hasRole(origin, role));
    // A cursor from the future belongs to an earlier hub.
    const after = args.cursor !== undefined && args.cursor <= link.logs.newest ? args.cursor : 0;
    const found = matchingLines(sources, after, args);
    const limit = args.limit ?? DEFAULT_LIMIT;
    const page = args.cursor === undefined ? found.slice(-limit) : found.slice(0, limit);
    const errors = page.map(([, shown]) => shown).filter(({ level }) => level === "error");
    if (errors.length > 0) {
      const fileOf = await scriptFiles(context, await context.place());
      for (const error of errors) error.file = fileAndLine(error.text, fileOf);
    }
    const hasMore = args.cursor !== undefined && found.length > limit;
    return {
      // Each DataModel sends its lines in batches, so their order of arrival is not quite their order in time.
      lines: page.map(([, shown]) => shown).sort((left, right) => (sources.length > 1 ? left.time - right.time : 0)),
      total: found.length,
      cursor: hasMore ? page[limit - 1][0] : link.logs.newest,
      lost: sources.reduce((sum, source) => sum + (source.lostAt > after ? source.lost : 0), 0),
    };
  },
  render({ lines, total, cursor, lost }, args): string {
    const showsRoles = lines.some(({ role }) => role !== "edit");
    const isPartial = lines.length < total;
    const rest = isPartial ? { cursor: args.cursor === undefined ? 0 : cursor } : undefined;
    const footer = [
      listFooter(lines.length, total, rest),
      lost > 0 && `${lost} older lines were dropped`,
      !(isPartial && args.cursor !== undefined) && `newer lines: cursor ${cursor}`,
    ];
    return [...lines.map((shown) => formatLine(shown, showsRoles)), footer.filter(Boolean).join("; ")].join("\n");
  },
});
