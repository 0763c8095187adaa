// Usage: tsx bench/peers/check.ts [PLACE]. Does real work through each peer's own tools, with its plugin in the engine.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "../../src/core/errors.js";
import { hasPeer, PEER_NAMES, type PeerName, startPeer } from "./peer.js";

/** A tool, its arguments, and a piece of text that a right answer holds. */
type Job = [tool: string, args: Record<string, unknown>, expected: string];

const part = { instancePath: "game.Workspace.Crate" };
const module = { instancePath: "game.Workspace.Crate.Stock" };
const SET_UP = `local part = Instance.new("Part") part.Name = "Crate" part.Parent = workspace
part:SetAttribute("Weight", 12) part:AddTag("Loot")
local module = Instance.new("ModuleScript") module.Name = "Stock" module.Source = "return 1" module.Parent = part
print("made", part:GetFullName())`;

function reading(expression: string, expected: string): Job {
  return ["execute_luau", { code: `return "is " .. tostring(${expression})` }, `is ${expected}`];
}

const SHARED_JOBS: Job[] = [
  ["get_place_info", {}, "Workspace"],
  ["execute_luau", { code: SET_UP }, "Workspace.Crate"],
  ["execute_luau", { code: "task.wait(0.1) return workspace.Nope" }, "Nope is not a valid member"],
  ["get_project_structure", { path: "game.Workspace", maxDepth: 2 }, "Stock"],
  ["search_objects", { query: "Crate" }, "Workspace.Crate"],
  ["get_attributes", part, "Weight"],
  ["set_script_source", { ...module, source: "local crates = 1\nreturn crates" }, "true"],
  ["edit_script_lines", { ...module, old_string: "= 1", new_string: "= 40 + 2" }, "true"],
  ["insert_script_lines", { ...module, afterLine: 1, newContent: "crates *= 10" }, "true"],
  ["find_and_replace_in_scripts", { pattern: "*= 10", replacement: "*= 100", path: part.instancePath }, "Stock"],
  ["get_script_source", module, "crates *= 100"],
  ["grep_scripts", { pattern: "40 + 2" }, "Stock"],
  reading("require(workspace.Crate.Stock)", "4200"),
];

function ownJobs(name: PeerName, scratch: string): Job[] {
  const file = join(scratch, "crate.rbxm");
  if (name === "chrrxs") {
    return [
      ["set_properties", { ...part, properties: { Size: [3, 4, 5], Material: "Wood" } }, "Size"],
      ["get_instance_properties", part, "Enum.Material.Wood"],
      ["selection", { action: "set", paths: [part.instancePath] }, ""],
      ["selection", { action: "get" }, "Crate"],
      ["get_runtime_logs", {}, "made"],
      ["export_rbxm", { instance_paths: [part.instancePath], output_path: file }, "crate.rbxm"],
      ["import_rbxm", { source: { path: file }, parent_path: "game.ServerStorage" }, "Crate"],
      reading("game.ServerStorage.Crate.Size", "3, 4, 5"),
    ];
  }
  // Its server offers set_properties too, but the plugin that it ships does not know that call.
  return [
    ["set_property", { ...part, propertyName: "Material", propertyValue: "Wood" }, "true"],
    ["get_instance_properties", part, "Enum.Material.Wood"],
    ["get_services", {}, "ServerStorage"],
    ["get_class_info", { className: "Part" }, "Anchored"],
    ["get_tagged", { tagName: "Loot" }, "Crate"],
    ["create_object", { className: "PointLight", parent: part.instancePath, properties: { Range: 9 } }, "PointLight"],
    ["smart_duplicate", { ...part, count: 2, options: { namePattern: "Copy{n}", positionOffset: [4, 0, 0] } }, "Copy2"],
    ["set_property", { ...part, propertyName: "Transparency", propertyValue: 0.5 }, "true"],
    ["undo", {}, "true"],
    reading("workspace.Crate.Transparency == 0", "true"),
    ["get_script_analysis", module, "Stock"],
    ["get_output_log", {}, "made"],
    ["delete_object", part, "true"],
  ];
}

const scratch = mkdtempSync(join(tmpdir(), "studlink-peers-"));
try {
  for (const name of PEER_NAMES) {
    if (!hasPeer(name)) throw new Error(`${name} is not installed: see bench/peers/peer.ts.`);
    const peer = await startPeer(name, { scratch, place: process.argv[2] });
    const jobs = [...SHARED_JOBS, ...ownJobs(name, scratch)];
    const problems: string[] = [];
    for (const [tool, args, expected] of jobs) {
      const text = await peer.call(tool, args).catch(messageOf);
      if (!text.includes(expected) || text.includes("not simulated")) problems.push(`${tool}: ${text.slice(0, 400)}`);
    }
    await peer.close();
    console.log(`${name}: ${jobs.length - problems.length} of ${jobs.length} calls gave the right answer`);
    for (const line of [...problems, ...peer.errors]) console.log(`  ${line}`);
    if (problems.length > 0 || peer.errors.length > 0) process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
