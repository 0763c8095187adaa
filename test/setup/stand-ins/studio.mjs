// Studio's documented command line, on the headless engine. Each start is noted in STUDLINK_TEST_LOG.
import { spawn } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const names = ["task", "runScriptFile", "localPlaceFile", "placeId", "universeId"];
const { values } = parseArgs({ options: Object.fromEntries(names.map((name) => [name, { type: "string" }])) });
const { STUDLINK_TEST_LOG: log, STUDLINK_TEST_STUDIO: mood, STUDLINK_PLUGINS_DIR, ROBLOX_API_KEY } = process.env;
appendFileSync(log, `${JSON.stringify({ pid: process.pid, ...values, key: ROBLOX_API_KEY })}\n`);
if (mood === "crashes" || values.task !== "RunScript") process.exit(7);

const plugins = mkdtempSync(join(dirname(log), "loaded-"));
cpSync(STUDLINK_PLUGINS_DIR, plugins, { recursive: true });
// The script runs once the place has loaded, which may be after plugins have connected.
writeFileSync(join(plugins, "RunScript.luau"), `task.wait(0.3)\n${readFileSync(values.runScriptFile, "utf8")}`);
const place = values.localPlaceFile ? ["--place", values.localPlaceFile] : [];
if (values.localPlaceFile) writeFileSync(`${values.localPlaceFile}.lock`, "", { flag: "wx" });

if (mood === "waits to sign in") setInterval(() => {}, 1000);
else {
  const cli = fileURLToPath(new URL("../../../dist/cli.js", import.meta.url));
  spawn(process.execPath, [cli, "engine", "--plugins", plugins, ...place], { stdio: "inherit" });
}
