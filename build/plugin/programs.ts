import type { Modules } from "./compile.js";

const FOLDER = "programs/";

/** So that it can go where an expression can, and moves no line of the code around it. */
function onOneLine(source: string): string {
  return source
    .replace(/--\[\[[\s\S]*?\]\]|^\s*--.*$/gm, "")
    .replace(/\s*\n\s*/g, " ")
    .trim();
}

/**
 * Takes the programs out of the modules, by name. A program is not part of the plugin: the hub sends it as it does a
 * caller's Luau, so that it runs wherever that does, with the same `require`. It must therefore stand alone.
 */
export function takePrograms(modules: Modules): Record<string, string> {
  const programs: Record<string, string> = {};
  for (const [path, source] of modules) {
    if (!path.startsWith(FOLDER)) continue;
    if (source.includes("IMPORT(")) throw new Error(`${path} must not import code or use the roblox-ts runtime.`);
    programs[path.slice(FOLDER.length)] = onOneLine(source);
    modules.delete(path);
  }
  return programs;
}
