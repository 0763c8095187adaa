import { existsSync } from "node:fs";
import { join } from "node:path";
import { StudlinkError } from "../../core/errors.js";
import { didYouMean } from "../../core/near-names.js";
import { type Computer, findPrograms } from "../computer.js";
import { allRecords } from "./backups.js";
import { CLIENTS, type McpClient } from "./table.js";

export interface ClientConfig {
  client: McpClient;
  path: string;
}

function squashed(name: string): string {
  return name.toLowerCase().replace(/[^a-z]/g, "");
}

export function clientsNamed(names: string[]): McpClient[] {
  const ids = CLIENTS.map(({ id }) => id);
  const named = names
    .flatMap((list) => list.split(","))
    .flatMap((name) => {
      const wanted = squashed(name);
      const matches = CLIENTS.filter(
        ({ id, program }) => wanted === "all" || wanted === squashed(id) || wanted === program,
      );
      if (matches.length > 0) return matches;
      throw new StudlinkError("bad_input", `There is no client ${JSON.stringify(name)}.`, {
        hint: didYouMean(name, ids) ?? `Clients: ${ids.join(", ")}, all.`,
      });
    });
  return [...new Set(named)];
}

function presentPaths(client: McpClient, computer: Computer): string[] {
  const present = client.locations(computer).filter(({ path, sign }) => existsSync(sign) || existsSync(path));
  return present.map(({ path }) => path);
}

export function installedClients(computer: Computer): McpClient[] {
  return CLIENTS.filter(
    (client) =>
      presentPaths(client, computer).length > 0 ||
      (client.program && findPrograms(client.program, computer).length > 0),
  );
}

/** Some clients read a `.jsonc` twin. A second file beside it would split the user's settings. */
function existingTwin(path: string): string {
  return !existsSync(path) && existsSync(`${path}c`) ? `${path}c` : path;
}

/** The user's own configs of a client, or its config in a project folder. */
export function configsOf(client: McpClient, computer: Computer, projectFolder?: string): ClientConfig[] {
  const present = presentPaths(client, computer);
  const own = present.length > 0 ? present : [client.locations(computer)[0].path];
  const inProject = projectFolder && client.projectConfig ? [join(projectFolder, client.projectConfig)] : [];
  return (projectFolder ? inProject : own).map((path) => ({ client, path: existingTwin(path) }));
}

/** Every config that may hold our entry: one project's, or the user's own and those of projects that we registered in. */
export function knownConfigs(clients: McpClient[], computer: Computer, projectFolder?: string): ClientConfig[] {
  const records = projectFolder ? [] : allRecords();
  const configs = clients.flatMap((client) => [
    ...configsOf(client, computer, projectFolder),
    ...records.filter((record) => record.client === client.id).map(({ path }) => ({ client, path })),
  ]);
  return [...new Map(configs.map((config) => [config.path, config])).values()].filter(({ path }) => existsSync(path));
}
