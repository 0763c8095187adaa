import { spawn } from "node:child_process";
import { closeSync, openSync } from "node:fs";
import { builtFilePath } from "../core/assets.js";
import { type ErrorData, StudlinkError } from "../core/errors.js";
import { ensureDataFolder } from "../host/data-folder.js";
import { cleanEnvironment } from "../host/environment.js";
import { hubLogPath } from "../host/hub-address.js";

const START_TIMEOUT_MS = 20_000;

/** What a new hub process tells its starter: where the hub is, which may be one that won the race, or why there is none. */
export type HubStartReport = { port: number } | { error: ErrorData };

/** Starts a hub that outlives this process, and returns its port. */
export function startDetachedHub(firstPort: number): Promise<number> {
  const folder = ensureDataFolder();
  const log = openSync(hubLogPath(), "a", 0o600);
  const child = spawn(process.execPath, [builtFilePath("cli.js"), "hub", "run", "--port", String(firstPort)], {
    // Windows cannot delete a folder that a process works in.
    cwd: folder,
    env: { ...cleanEnvironment(), STUDLINK_HOME: folder },
    detached: true,
    windowsHide: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  closeSync(log);
  let timer: NodeJS.Timeout;
  return new Promise<number>((resolve, reject) => {
    const fail = (cause: string): void =>
      reject(new StudlinkError("failed", `The hub did not start: ${cause}.`, { hint: `See ${hubLogPath()}.` }));
    timer = setTimeout(() => fail(`no word from it in ${START_TIMEOUT_MS / 1000} s`), START_TIMEOUT_MS);
    child.on("error", (error) => fail(error.message));
    child.on("disconnect", () => fail("it exited"));
    child.on("message", (report: HubStartReport) =>
      "port" in report ? resolve(report.port) : reject(StudlinkError.fromData(report.error)),
    );
  }).finally(() => {
    clearTimeout(timer);
    if (child.connected) child.disconnect();
    child.unref();
  });
}
