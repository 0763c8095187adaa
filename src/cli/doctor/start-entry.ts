import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { cleanEnvironment } from "../../host/environment.js";
import type { LaunchCommand } from "../../host/install/launch-command.js";

/** What the strictest clients allow. */
const START_TIMEOUT_MS = 10_000;

const HANDSHAKE = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "doctor", version: "1" } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

/** Starts a server as a client would, and resolves to how many tools it lists. */
export function countToolsOf({ command, args, env }: LaunchCommand): Promise<number> {
  const child = spawn(command, args, {
    env: { ...cleanEnvironment(), ...env },
    windowsHide: true,
    timeout: START_TIMEOUT_MS,
  });
  let complaints = "";
  child.stderr.on("data", (chunk: Buffer) => {
    complaints = (complaints + chunk).slice(0, 4000);
  });
  child.stdin
    .on("error", () => {})
    .write(HANDSHAKE.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""));
  return new Promise<number>((resolve, reject) => {
    child.on("error", reject);
    child.on("close", (code) => {
      const cause =
        /^.*error.*$/im.exec(complaints)?.[0] ?? (code === null ? "it did not answer" : `it exited with ${code}`);
      reject(new Error(cause));
    });
    createInterface({ input: child.stdout }).on("line", (line) => {
      try {
        const { id, result } = JSON.parse(line);
        if (id === 2) resolve(result.tools.length);
      } catch {
        reject(new Error(`it printed something that is not an MCP reply: ${line.slice(0, 200)}`));
      }
    });
  }).finally(() => child.kill());
}
