import type { CatalogEntry, JsonSchema } from "../../src/core/catalog.js";
import type { Operation } from "../../src/ops/operation.js";
import { portableSchema } from "./portable-schema.js";

export function catalogEntry(operation: Operation): CatalogEntry {
  const schema = portableSchema(operation.input);
  const properties: Record<string, JsonSchema> = {};
  const paths: string[] = [];
  for (const [name, { filePath, ...field }] of Object.entries(schema.properties ?? {})) {
    properties[name] = field;
    if (filePath || field.items?.filePath) paths.push(name);
    delete field.items?.filePath;
  }
  if (!operation.placeless) properties.studio = { type: "string" };
  return {
    name: operation.name,
    group: operation.group,
    summary: operation.summary,
    details: operation.details,
    effect: operation.effect,
    listed: operation.group === "core" && !operation.unlisted,
    input: { ...schema, properties },
    positional: operation.positional ?? [],
    paths,
    examples: operation.examples,
  };
}
