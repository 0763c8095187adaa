import * as z from "zod";
import { formatName } from "../../text/values.js";
import type { OperationContext } from "../context.js";
import { diagnose, formatDiagnostics } from "./writing.js";

interface NewInstance {
  class: string;
  name?: string;
  source?: string;
  properties?: Record<string, unknown>;
  children?: NewInstance[];
}

/** `script` is the path from the instance that was created. */
export const newScriptDiagnostics = z.array(z.object({ script: z.string(), line: z.number(), message: z.string() }));
type Diagnostics = z.output<typeof newScriptDiagnostics>;

/** The syntax errors of the scripts in a tree that is about to be created; undefined if it has no source. */
export async function diagnoseNewScripts(
  context: OperationContext,
  root: NewInstance,
): Promise<Diagnostics | undefined> {
  const scripts = sourcesIn(root);
  if (scripts.length === 0) return undefined;
  const problems = await diagnose(context, scripts);
  return problems.flatMap((found, index) => found.map((problem) => ({ script: scripts[index].script, ...problem })));
}

export function formatNewScriptDiagnostics(diagnostics: Diagnostics = []): string[] {
  return formatDiagnostics({ diagnostics }).map((line, index) => `${diagnostics[index].script}: ${line}`);
}

/** The text that these properties give a script. */
export function sourceAmong(properties: Record<string, unknown> = {}): string | undefined {
  const source = properties.Source ?? properties.source;
  return typeof source === "string" ? source : undefined;
}

export function sourcesIn(instance: NewInstance, prefix = ""): { script: string; source: string }[] {
  const { properties = {}, children = [] } = instance;
  const script = prefix + formatName(String(instance.name ?? properties.Name ?? instance.class));
  const source = instance.source ?? sourceAmong(properties);
  const below = children.flatMap((child) => sourcesIn(child, `${script}.`));
  return typeof source === "string" ? [{ script, source }, ...below] : below;
}
