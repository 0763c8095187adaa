import { compile, type JSONSchema } from "json-schema-to-typescript";
import * as z from "zod";

/** Declares an interface with one field for each schema, as plain TypeScript that needs no zod. */
export function interfaceOf(name: string, shape: Record<string, z.ZodType>, io: "input" | "output"): Promise<string> {
  const schema = z.toJSONSchema(z.object(shape), { io, target: "draft-7", unrepresentable: "any" });
  return compile(schema as JSONSchema, name, {
    additionalProperties: false,
    bannerComment: "",
    format: false,
    ignoreMinAndMaxItems: true,
  });
}
