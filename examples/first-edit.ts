// Opens a small place with no Studio, edits it, takes one step back, saves it and prints what changed.
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connect, type Reply } from "studlink";

const original = join(import.meta.dirname, "sample.rbxlx");
const edited = join(mkdtempSync(join(tmpdir(), "studlink-sample-")), "edited.rbxl");

async function show(step: string, reply: Promise<Reply>): Promise<void> {
  console.log(`\n# ${step}\n${(await reply).text}`);
}

await using studlink = await connect({ place: original });

await show("The tree", studlink.request("instance_children", { target: "Workspace", depth: 2 }));
await show(
  "Add a lamp",
  studlink.request("instance_create", {
    class: "Part",
    name: "Lamp",
    parent: "Workspace.House",
    properties: { Size: [1, 1, 1], Position: [3, 6, -9], Material: "Neon", Color: "#ffcc66", Anchored: true },
  }),
);
await show(
  "Edit a script",
  studlink.request("script_edit", { target: "ServerScriptService.Greeter", edits: [{ old: "Hello", new: "Welcome" }] }),
);
await show("Run Luau", studlink.request("run_luau", { code: "workspace.House.Door.Parent = nil print('no door')" }));
await show("Undo that", studlink.request("history", { action: "undo" }));
await show("Save", studlink.request("place_save", { path: edited }));
await show("What changed", studlink.request("file_diff", { before: original, after: edited }));
