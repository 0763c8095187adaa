import { extname } from "node:path";

export type Kind = "place" | "model";
export type Encoding = "binary" | "xml";

export const FORMATS = {
  rbxl: { kind: "place", encoding: "binary" },
  rbxlx: { kind: "place", encoding: "xml" },
  rbxm: { kind: "model", encoding: "binary" },
  rbxmx: { kind: "model", encoding: "xml" },
} as const satisfies Record<string, { kind: Kind; encoding: Encoding }>;

export type Format = keyof typeof FORMATS;

export function formatOf(kind: Kind, encoding: Encoding): Format {
  return `rbx${kind === "place" ? "l" : "m"}${encoding === "xml" ? "x" : ""}`;
}

/** The format that a file's name asks for. */
export function formatOfName(path: string): Format | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  return Object.hasOwn(FORMATS, extension) ? (extension as Format) : undefined;
}
