import { chmodSync, readFileSync, statSync } from "node:fs";
import { sharedHubStatus } from "../../client/shared-hub.js";
import { listenOnLoopback } from "../../core/loopback.js";
import { VERSION } from "../../core/version.js";
import { dataPath } from "../../host/data-folder.js";
import { PORT_COUNT } from "../../host/hub-address.js";
import { planPlugin, pluginConfigIn, pluginCopies, writePlugin } from "../../host/install/plugin.js";
import { hasSecret, loadSecret, SECRET_FILE } from "../../host/secret.js";
import { pluginFolders } from "../../host/studio/locations.js";
import type { Check, Finding } from "./finding.js";

const REINSTALL = "Run `studlink install`, then restart Studio.";

export const checkSecret: Check = () => {
  if (!hasSecret()) return [{ status: "note", detail: "not made yet; the first use makes it" }];
  loadSecret();
  const path = dataPath(SECRET_FILE);
  if (process.platform === "win32" || (statSync(path).mode & 0o077) === 0) return [{ status: "ok", detail: path }];
  const repair = { run: (): void => chmodSync(path, 0o600) };
  return [{ status: "fault", detail: `other users can read ${path}`, fix: "Make it private with chmod 600.", repair }];
};

function pluginFault(copies: string[], port: number): string | undefined {
  if (copies.length > 1) return `Studio would load ${copies.length} copies: ${copies.join(", ")}`;
  const config = pluginConfigIn(readFileSync(copies[0]));
  if (!hasSecret() || config?.secret !== loadSecret()) return `${copies[0]} holds another secret than the hub's`;
  if (config.port !== port) return `${copies[0]} looks for the hub from port ${config.port}, not ${port}`;
  return config.version === VERSION ? undefined : `${copies[0]} is version ${config.version}, not ${VERSION}`;
}

export const checkPlugin: Check = ({ computer, port }) => {
  const findings = pluginFolders(computer).map((folder): Omit<Finding, "check"> => {
    const copies = pluginCopies(folder);
    const fault = copies.length === 0 ? `not in ${folder}` : pluginFault(copies, port());
    if (fault === undefined) return { status: "ok", detail: `${VERSION} at ${copies[0]}` };
    const run = async (): Promise<void> => {
      const isStandalone = copies.some((copy) => pluginConfigIn(readFileSync(copy))?.standalone);
      const { data } = (await import("../../hub/index.js")).ownPlugin(port(), isStandalone);
      writePlugin(planPlugin(folder, data), data);
    };
    return { status: "fault", detail: fault, fix: REINSTALL, repair: { run } };
  });
  const noFolder = {
    detail: "no plugins folder was found",
    fix: "STUDLINK_PLUGINS_DIR names it. Headless work needs none.",
  };
  return findings.length > 0 ? findings : [{ status: "note", ...noFolder }];
};

export const checkPort: Check = async ({ port }) => {
  const hubPort = (await sharedHubStatus(port()))?.port;
  for (let candidate = port(); candidate < port() + PORT_COUNT; candidate++) {
    const server = candidate === hubPort ? undefined : await listenOnLoopback(candidate);
    server?.close();
    if (!server && candidate !== hubPort) continue;
    const passedOver = candidate === port() ? "" : `; another program holds ${port()}`;
    return [
      {
        status: "ok",
        detail: `${hubPort === undefined ? `${candidate} is free` : `the hub has ${hubPort}`}${passedOver}`,
      },
    ];
  }
  const fix = "Pick others with `studlink settings port N`, then run `studlink install`.";
  return [{ status: "fault", detail: `${port()} and the ${PORT_COUNT - 1} after it are taken`, fix }];
};

export const checkHub: Check = async ({ port }) => {
  const hub = await sharedHubStatus(port());
  if (!hub) return [{ status: "note", detail: "not running; the first call starts it" }];
  const detail = `${hub.version}, pid ${hub.pid}`;
  if (hub.version === VERSION) return [{ status: "ok", detail }];
  return [
    {
      status: "note",
      detail: `${detail}, while this is ${VERSION}`,
      fix: "`studlink hub stop` lets this version start its own.",
    },
  ];
};

export const checkPlaces: Check = async ({ port }) => {
  const hub = await sharedHubStatus(port());
  if (!hub)
    return [
      { status: "note", detail: "unknown while no hub runs", fix: "`studlink studio list` starts it and lists them." },
    ];
  const findings = hub.places.map(({ name, role, headless }) => ({
    status: "ok" as const,
    detail: `${JSON.stringify(name)} ${role}, ${headless ? "headless" : "in Studio"}`,
  }));
  if (hub.refusal !== undefined) return [...findings, { status: "fault", detail: hub.refusal }];
  const fix = "Open a place in Studio, and allow the plugin to reach 127.0.0.1 if Studio asks.";
  return findings.length > 0 ? findings : [{ status: "note", detail: "none is connected", fix }];
};
