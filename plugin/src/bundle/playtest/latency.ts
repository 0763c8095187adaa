// NetworkSettings are the user's own and outlive a solo test, so what they held is put back.
import { host } from "../host";

const DELAYS = ["InboundNetworkMinDelayMs", "OutboundNetworkMinDelayMs"] as const;
const JITTERS = ["InboundNetworkJitterMs", "OutboundNetworkJitterMs"] as const;
type Setting = (typeof DELAYS | typeof JITTERS)[number];

const originals = new Map<Setting, number>();

function networkSettings(): NetworkSettings {
  return (settings() as unknown as DataModel).GetService("NetworkSettings" as keyof Services) as NetworkSettings;
}

export function restoreLatency(): void {
  for (const [name, value] of originals) networkSettings()[name] = value;
  originals.clear();
}

export function setLatency(delay: number, jitter: number): { delay: number; jitter: number } {
  const network = networkSettings();
  if (originals.isEmpty()) {
    for (const name of [...DELAYS, ...JITTERS]) originals.set(name, network[name]);
    host.plugin.Unloading.Once(restoreLatency);
  }
  for (const name of DELAYS) network[name] = delay;
  for (const name of JITTERS) network[name] = jitter;
  return { delay: network.InboundNetworkMinDelayMs, jitter: network.InboundNetworkJitterMs };
}
