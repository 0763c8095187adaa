import type { Effect } from "./catalog.js";

/** StudioMCP's tools that change nothing. */
const READS = new Set([
  "list_roblox_studios",
  "script_read",
  "script_search",
  "script_grep",
  "search_game_tree",
  "inspect_instance",
  "get_studio_state",
  "get_console_output",
  "screen_capture",
  "search_asset",
  "wait_job_finished",
  "skill",
]);
/** Those that change the place without running the caller's Luau. Any tool that we do not know may do both. */
const DECLARATIVE_WRITES = new Set(["multi_edit", "insert_asset", "generate_mesh", "generate_material", "store_image"]);

export function nativeEffect(tool: string): Effect {
  if (/upload|publish/.test(tool)) return "outside";
  return READS.has(tool) ? "read" : "destructive";
}

export function nativeToolRunsCode(tool: string): boolean {
  return nativeEffect(tool) === "destructive" && !DECLARATIVE_WRITES.has(tool);
}
