import { existsSync, readFileSync } from "node:fs";
import { messageOf } from "../../core/errors.js";
import type { Entry } from "../../host/clients/editor.js";
import { type ClientConfig, installedClients, knownConfigs } from "../../host/clients/find.js";
import { launchOf, readEntries, register, SERVER_NAME, unregister } from "../../host/clients/register.js";
import { CLIENTS } from "../../host/clients/table.js";
import { type Computer, localAppData } from "../../host/computer.js";
import { keepProgram, launchCommand } from "../../host/install/launch-command.js";
import type { Check, Finding } from "./finding.js";
import { countToolsOf } from "./start-entry.js";

type Found = Omit<Finding, "check">;

export const checkClients: Check = async ({ computer }) => {
  const configs = [...knownConfigs(CLIENTS, computer), ...knownConfigs(CLIENTS, computer, process.cwd())];
  const distinct = [...new Map(configs.map((config) => [config.path, config])).values()];
  // Most clients have the same entry, which needs starting only once.
  const starts = new Map<string, Promise<number>>();
  const findings = await Promise.all(distinct.map((config) => checkConfig(config, computer, starts)));
  const covered = distinct.filter((_config, index) => findings[index].own).map(({ client }) => client);
  const missing = installedClients(computer)
    .filter((client) => !covered.includes(client))
    .map(
      ({ id, title }): Found => ({
        status: "note",
        detail: `${title} has no entry`,
        fix: `Run \`studlink install --client ${id}\`.`,
      }),
    );
  const all = [...findings.flatMap(({ own, others }) => [...(own ? [own] : []), ...others]), ...missing];
  return all.length > 0 ? all : [{ status: "note", detail: "no MCP client was found" }];
};

async function checkConfig(
  config: ClientConfig,
  computer: Computer,
  starts: Map<string, Promise<number>>,
): Promise<{ own?: Found; others: Found[] }> {
  const { client, path } = config;
  let entries: Record<string, Entry>;
  try {
    entries = readEntries(config);
  } catch (error) {
    const detail = `${client.title}: ${path} does not parse: ${messageOf(error).split("\n")[0]}`;
    return { own: { status: "fault", detail, fix: "Correct the file, then run `studlink install`." }, others: [] };
  }
  const others = Object.entries(entries).flatMap(([name, entry]) => checkBatchEntry(config, name, entry, computer));
  if (!entries[SERVER_NAME]) return { others };
  const launch = launchOf(client, entries[SERVER_NAME]);
  const key = JSON.stringify(launch);
  try {
    starts.set(key, starts.get(key) ?? countToolsOf(launch));
    return {
      own: { status: "ok", detail: `${client.title}: starts and lists ${await starts.get(key)} tools (${path})` },
      others,
    };
  } catch (error) {
    const run = (): void => {
      keepProgram();
      register(config, launchCommand(computer, []), false);
    };
    const detail = `${client.title}: the entry in ${path} does not start: ${messageOf(error)}`;
    return {
      own: { status: "fault", detail, fix: `Run \`studlink install --client ${client.id}\`.`, repair: { run } },
      others,
    };
  }
}

/** Roblox's own entry runs `mcp.bat`, which a Studio update can remove or leave pointing at a deleted version. */
function checkBatchEntry(config: ClientConfig, name: string, entry: Entry, computer: Computer): Found[] {
  if (typeof entry !== "object" || entry === null) return [];
  const { command, args } = launchOf(config.client, entry);
  const expand = (path: string): string =>
    path.replace(/%LOCALAPPDATA%/i, () => localAppData(computer)).replaceAll("\\", "/");
  const batchFile = [command, ...args].find((word) => /mcp\.bat$/i.test(word));
  if (batchFile === undefined) return [];
  const path = expand(batchFile);
  // Any other variable is one that only the client can expand.
  if (/[%$]/.test(path)) return [];
  const named = existsSync(path) ? [...readFileSync(path, "utf8").matchAll(/"([^"\n]*StudioMCP\.exe)"/gi)] : undefined;
  const targets = named?.map(([, target]) => expand(target));
  if (targets && (targets.length === 0 || targets.some((target) => target.includes("%") || existsSync(target))))
    return [];
  const detail = `${config.client.title}: the entry ${JSON.stringify(name)} in ${config.path} runs an mcp.bat that points at nothing`;
  const repair = { question: `${detail}. Remove it?`, run: (): void => void unregister(config, false, name) };
  return [
    {
      status: "fault",
      detail,
      fix: "`studlink doctor --fix` offers to remove it; `studlink mcp --native` gives the same tools.",
      repair,
    },
  ];
}
