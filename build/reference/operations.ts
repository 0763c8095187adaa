import { exampleLine } from "../../src/cli/help.js";
import { type CatalogEntry, GROUPS, type JsonSchema, methodName } from "../../src/core/catalog.js";
import { CATALOG } from "../../src/generated/catalog.js";

const INTRODUCTION = `# Operations

Generated from the declarations by \`npm run docs\`. Each operation is an MCP tool, a CLI command and an API method. Those
that work on a place also take \`studio\`, and all take \`timeout\`, \`undo\` and \`budget\`: see [CLI and API](cli-and-api.md).
Every operation has been tested with the plugin running in the headless engine; none has been run in Studio.`;

function typeName(schema: JsonSchema): string {
  if (schema.enum) return schema.enum.map((word) => `\`${word}\``).join(", ");
  if (schema.anyOf) return schema.anyOf.length > 3 ? "any value" : schema.anyOf.map(typeName).join(" or ");
  if (schema.items) return `list of ${typeName(schema.items)}`;
  return schema.properties ? `{${Object.keys(schema.properties).join(", ")}}` : String(schema.type);
}

function argumentTable({ properties = {}, required = [] }: JsonSchema): string[] {
  const rows = Object.entries(properties)
    .filter(([name]) => name !== "studio")
    .map(([name, schema]) => {
      const defaultNote = schema.default === undefined ? undefined : `default \`${JSON.stringify(schema.default)}\``;
      const notes = [required.includes(name) && "required", schema.description, defaultNote].filter(Boolean);
      return `| \`${name}\` | ${typeName(schema)} | ${notes.join("; ").replaceAll("|", "\\|")} |`;
    });
  return rows.length === 0 ? [] : [["| Argument | Type | Notes |", "|---|---|---|", ...rows].join("\n")];
}

function entrySection(entry: CatalogEntry): string[] {
  const examples = entry.examples.map(({ title, args }) => `# ${title}\nstudlink ${exampleLine(entry, args)}`);
  return [
    `### ${entry.name}`,
    `${entry.summary} Effect: ${entry.effect}. API: \`${methodName(entry.name)}\`.`,
    ...(entry.details ? [entry.details] : []),
    ...argumentTable(entry.input),
    ["```sh", ...examples, "```"].join("\n"),
  ];
}

const groups = GROUPS.map((group) => ({ group, entries: CATALOG.filter((entry) => entry.group === group) })).filter(
  ({ entries }) => entries.length > 0,
);
const contents = groups.map(
  ({ group, entries }) => `| ${group} | ${entries.map(({ name }) => `[${name}](#${name})`).join(", ")} |`,
);
export const operationsPage: string = `${[
  INTRODUCTION,
  ["| Group | Operations |", "|---|---|", ...contents].join("\n"),
  ...groups.flatMap(({ group, entries }) => [`## ${group}`, ...entries.flatMap(entrySection)]),
].join("\n\n")}\n`;
