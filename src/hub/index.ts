import { StudlinkError } from "../core/errors.js";
import type { Caller, ChannelListener, HubChannel } from "../core/hub-protocol.js";
import { listenOnLoopback } from "../core/loopback.js";
import type { PluginFile } from "../engine/thread.js";
import { PLUGIN_FILE_NAME } from "../host/install/plugin.js";
import { loadSecret, newSecret } from "../host/secret.js";
import { ClientSession } from "./client-session.js";
import { Hub } from "./hub.js";
import { pluginFile } from "./link/plugin-file.js";

export { type PluginFile, startEngine } from "../engine/thread.js";
export { startSharedHub } from "./shared.js";

/** The plugin as Studio's plugins folder holds it: with the user's secret, looking for the hub from `port` up. */
export function ownPlugin(port: number, standalone = false): PluginFile {
  return { name: PLUGIN_FILE_NAME, data: pluginFile({ port, secret: loadSecret(), standalone }) };
}

export interface PrivateHub {
  /** The hub stops when this channel closes. */
  connect(caller: Caller, listener: ChannelListener): HubChannel;
}

/** A hub inside this process, on a free port, with a secret that is never stored. */
export async function startPrivateHub(): Promise<PrivateHub> {
  const server = await listenOnLoopback(0);
  if (!server) throw new StudlinkError("failed", "No port is free on this computer.");
  const hub = new Hub({ server, secret: newSecret(), isPrivate: true });
  return {
    connect(caller: Caller, listener: ChannelListener): HubChannel {
      const session = new ClientSession(hub, caller, (message) => listener.onMessage(message));
      return {
        send: (message) => void session.receive(message),
        async close(): Promise<void> {
          await session.end();
          await hub.stop();
        },
      };
    },
  };
}
