// Roblox's StudioMCP as its documentation describes it, with its known faults. `studios.json` in the home folder lists
// the open windows; `calls.log` there records each tool that ran.
import { appendFileSync, readFileSync, writeSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const takesStudio = (properties) => ({
  type: "object",
  properties: { studio_id: { type: "string" }, ...properties },
  required: ["studio_id"],
});
const TOOLS = [
  { name: "list_roblox_studios", description: "Lists Studios.", inputSchema: { type: "object", properties: {} } },
  { name: "execute_luau", description: "Runs Luau.", inputSchema: takesStudio({ code: { type: "string" } }) },
  { name: "screen_capture", description: "Captures the viewport.", inputSchema: takesStudio({}) },
  { name: "upload_image", description: "Uploads images.", inputSchema: takesStudio({}) },
];
const startedAt = Date.now();
const text = (value, isError = false) => ({ content: [{ type: "text", text: value }], isError });

function callTool({ name, arguments: args }) {
  if (Date.now() - startedAt < 300) return text("Not connected to the WS host", true);
  // Ids change with every process.
  const studios = JSON.parse(readFileSync(join(homedir(), "studios.json"), "utf8")).map((title) => ({
    id: `${process.pid}-${title.length}`,
    name: title,
  }));
  if (name === "list_roblox_studios") return text(JSON.stringify({ studios }));
  const studio = studios.find(({ id }) => id === args.studio_id);
  if (!studio) return text("Unknown studio_id", true);
  appendFileSync(join(homedir(), "calls.log"), `${studio.name} ${args.code ?? name}\n`);
  if (args.code === "crash") process.exit(1);
  return name === "screen_capture"
    ? { content: [{ type: "image", mimeType: "image/png", data: "AAAA" }] }
    : text("ran");
}

const METHODS = {
  initialize: () => ({
    protocolVersion: "2024-11-05",
    capabilities: { tools: {} },
    serverInfo: { name: "StudioMCP", version: "1" },
  }),
  "server/discover": () => process.exit(1),
  "tools/list": () => ({ tools: TOOLS }),
  "tools/call": callTool,
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  // It answers only once its flood of logging has been read.
  await new Promise((written) => process.stderr.write(`${"log ".repeat(100_000)}\n`, written));
  if (id !== undefined) writeSync(1, `${JSON.stringify({ jsonrpc: "2.0", id, result: METHODS[method](params) })}\n`);
}
