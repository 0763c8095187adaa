import * as z from "zod";
import type { JsonSchema } from "../../src/core/catalog.js";

const ANY_VALUE: JsonSchema[] = [
  { type: "string" },
  { type: "number" },
  { type: "boolean" },
  { type: "object" },
  {
    type: "array",
    items: { anyOf: [{ type: "string" }, { type: "number" }, { type: "boolean" }, { type: "object" }] },
  },
];

/**
 * An input schema in the subset that every MCP client takes: no references, tuples, type lists, untyped fields or
 * arrays without items. Bounds are left to the hub, which names the one that a call breaks.
 */
export function portableSchema(schema: z.ZodType): JsonSchema {
  const root = z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }) as JsonSchema;
  const definitions = (root.$defs ?? {}) as Record<string, JsonSchema>;

  function simplify(node: JsonSchema, openReferences: string[]): JsonSchema {
    const { description, default: defaultValue, filePath } = node;
    return { ...shapeOf(node, openReferences), ...definedOnly({ description, default: defaultValue, filePath }) };
  }

  function shapeOf(node: JsonSchema, openReferences: string[]): JsonSchema {
    const inner = (child: JsonSchema): JsonSchema => simplify(child, openReferences);
    if (typeof node.$ref === "string") {
      if (openReferences.includes(node.$ref)) return { type: "object" };
      return simplify(definitions[node.$ref.replace("#/$defs/", "")], [...openReferences, node.$ref]);
    }
    const typeList = Array.isArray(node.type) ? node.type.map((type) => ({ ...node, type })) : undefined;
    const options = (node.anyOf ?? node.oneOf ?? typeList) as JsonSchema[] | undefined;
    if (options) return unionOf(options.filter((option) => option.type !== "null").map(inner));
    if (node.type === "array") {
      const items = (node.prefixItems ?? [node.items ?? {}]) as JsonSchema[];
      return { type: "array", items: unionOf(items.map(inner)) };
    }
    if (node.type === "object") {
      const fields = Object.entries(node.properties ?? {}).map(([name, field]) => [name, inner(field)]);
      const properties = node.properties && Object.fromEntries(fields);
      return { type: "object", ...definedOnly({ properties, required: node.required }) };
    }
    if (node.type === undefined) return { anyOf: ANY_VALUE };
    const allowed = node.const === undefined ? node.enum : [node.const];
    return { type: node.type, ...definedOnly({ enum: node.type === "string" ? allowed : undefined }) };
  }

  return simplify(root, ["#"]);
}

function unionOf(options: JsonSchema[]): JsonSchema {
  const flat = options.flatMap((option) => option.anyOf ?? [option]);
  const distinct = [...new Map(flat.map((option) => [JSON.stringify(option), option])).values()];
  return distinct.length === 1 ? distinct[0] : { anyOf: distinct };
}

function definedOnly(fields: JsonSchema): JsonSchema {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}
