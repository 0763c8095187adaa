import { readAsset } from "../../core/assets.js";
import type { PluginConfig } from "../../core/link-protocol.js";
import { VERSION } from "../../core/version.js";
import { PORT_COUNT } from "../../host/hub-address.js";

export const CONFIG_PLACEHOLDER = "@@STUDLINK_CONFIG@@";

export interface PluginFileOptions {
  port: number;
  secret: string;
  /** Marks a plugin made for one launch. It tries `port` alone. */
  launchId?: string;
  /** Refuses every bundle but the one in the file. */
  standalone?: boolean;
}

export function bundleHash(): string {
  return readAsset("plugin-bundle.sha256").toString();
}

/** The plugin as an `.rbxmx` file, ready for Studio's plugins folder or the engine. */
export function pluginFile({ port, secret, launchId, standalone = false }: PluginFileOptions): Uint8Array {
  const portCount = launchId === undefined ? Math.min(PORT_COUNT, 65_536 - port) : 1;
  const config: PluginConfig = {
    secret,
    port,
    portCount,
    launchId,
    standalone,
    version: VERSION,
    bundleHash: bundleHash(),
  };
  const text = JSON.stringify(config).replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  const model = readAsset("plugin.rbxmx");
  const start = model.indexOf(CONFIG_PLACEHOLDER);
  const rest = model.subarray(start + CONFIG_PLACEHOLDER.length);
  return Buffer.concat([model.subarray(0, start), Buffer.from(text), rest]);
}
