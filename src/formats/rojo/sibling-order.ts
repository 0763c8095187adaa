// Rojo orders siblings by file name, but their order decides ties in GUI layout and drawing, and which of two
// namesakes a script finds. An export keeps it in a file beside the project, which Rojo never reads.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { JsonNode } from "./json-node.js";
import { PROJECT_SUFFIX } from "./project-path.js";
import { formatJson } from "./write-values.js";

const VERSION = 1;
const NOT_A_CHILD = /^init\.|\.meta\.json$|^\.gitkeep$|^default\.project\.json$/;

export function orderFileOf(projectFile: string): string {
  return `${projectFile.replace(PROJECT_SUFFIX, "")}.order.json`;
}

/** `paths` are a project's files, siblings in their order. Undefined when sorting by name gives that order anyway. */
export function formatOrder(paths: Iterable<string>): string | undefined {
  const entries = new Map<string, Set<string>>();
  for (const path of paths) {
    const names = path.split("/");
    // The project file orders what is in the source folder itself.
    for (let depth = 2; depth < names.length; depth++) {
      const folder = names.slice(0, depth).join("/");
      if (!NOT_A_CHILD.test(names[depth])) entries.set(folder, (entries.get(folder) ?? new Set()).add(names[depth]));
    }
  }
  const unsorted = [...entries]
    .map(([folder, names]) => [folder, [...names]] as const)
    .filter(([, names]) => names.some((name, index) => index > 0 && name < names[index - 1]));
  return unsorted.length === 0 ? undefined : formatJson({ version: VERSION, folders: Object.fromEntries(unsorted) });
}

/** By absolute folder, the entries that come first, in their order. */
export function readOrder(projectFile: string): [folder: string, names: string[]][] {
  const path = orderFileOf(projectFile);
  if (!existsSync(path)) return [];
  const root = JsonNode.read(path);
  const version = root.required("version");
  if (version.number() !== VERSION) version.fail("it was written by a newer Studlink");
  return [...root.required("folders").entries()].map(([folder, names]) => [
    join(dirname(projectFile), folder),
    names.items().map((name) => name.string()),
  ]);
}
