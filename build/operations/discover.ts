import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Operation, PluginCall } from "../../src/ops/operation.js";
import { listFiles } from "../step.js";

export interface DeclaredOperation {
  operation: Operation;
  file: string;
  exportName: string;
}

export interface Declarations {
  operations: DeclaredOperation[];
  pluginCalls: PluginCall[];
}

/** Imports every file under `src/ops` that declares something, and gathers what it exports. */
export async function discoverDeclarations(): Promise<Declarations> {
  const operations = new Map<string, DeclaredOperation>();
  const pluginCalls = new Set<PluginCall>();
  for (const file of listFiles("src/ops/*/**/*.ts")) {
    if (!/\bdefine(Operation|PluginCall)\(/.test(readFileSync(file, "utf8"))) continue;
    const exported: Record<string, unknown> = await import(pathToFileURL(file).href);
    for (const [exportName, value] of Object.entries(exported)) {
      if (typeof value !== "object" || value === null) continue;
      if ("handler" in value && "writes" in value) pluginCalls.add(value as PluginCall);
      if (!("render" in value && "effect" in value)) continue;
      const operation = value as Operation;
      const earlier = operations.get(operation.name);
      if (earlier) throw new Error(`${operation.name} is declared in both ${earlier.file} and ${file}`);
      operations.set(operation.name, { operation, file, exportName });
    }
  }
  return {
    operations: [...operations.values()].sort((a, b) => (a.operation.name < b.operation.name ? -1 : 1)),
    pluginCalls: [...pluginCalls],
  };
}
