import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { globSync } from "tinyglobby";

export interface BuildStep {
  name: string;
  /** Globs. The step is skipped while these files are unchanged and its outputs exist. */
  inputs: string[];
  outputs: string[];
  run(): Promise<void> | void;
}

export function listFiles(patterns: string | string[]): string[] {
  return globSync(patterns).sort();
}

export function writeOutput(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function fingerprint(step: BuildStep): string {
  const hash = createHash("sha256");
  for (const file of listFiles(step.inputs)) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

export async function runStep(step: BuildStep): Promise<void> {
  const stampPath = `build/generated/${step.name}.stamp`;
  const current = fingerprint(step);
  const isBuilt = [stampPath, ...step.outputs].every(existsSync) && readFileSync(stampPath, "utf8") === current;
  if (isBuilt) return;
  const started = performance.now();
  writeOutput(stampPath, "");
  await step.run();
  writeOutput(stampPath, current);
  // stderr, because `npm pack --json` reads stdout.
  console.error(`built ${step.name} in ${Math.round(performance.now() - started)} ms`);
}
