import type { PluginConfig } from "../../../src/core/link-protocol";
import { HttpService } from "./services";

export type Settings = Omit<PluginConfig, "secret">;
/** HMAC-SHA256, in hex, of the parts on a line each. The first part is the purpose. */
export type Prover = (parts: (string | number)[]) => string;

const BLOCK_BYTES = 64;

function createProver(secret: string): Prover {
  const encoding = game.GetService("EncodingService");
  const sha256 = Enum.HashAlgorithm.Sha256;
  const key = secret.size() > BLOCK_BYTES ? encoding.ComputeStringHash(secret, sha256) : secret;
  let innerPad = "";
  let outerPad = "";
  for (const position of $range(1, BLOCK_BYTES)) {
    const byte = key.byte(position)[0] ?? 0;
    innerPad += string.char(byte ^ 0x36);
    outerPad += string.char(byte ^ 0x5c);
  }
  const hash = (text: string): string => encoding.ComputeStringHash(text, sha256);
  const mac = (text: string): string => hash(outerPad + hash(innerPad + text));
  return (parts) => mac(parts.join("\n")).gsub(".", (byte) => string.format("%02x", byte.byte()[0]))[0];
}

/** Erases the configuration as it reads it. From then on the secret exists only inside the prover. */
export function takeConfig(holder: StringValue): { settings: Settings; prove: Prover } {
  const { secret, port, portCount, launchId, standalone, version, bundleHash } = HttpService.JSONDecode(
    holder.Value,
  ) as PluginConfig;
  holder.Value = "";
  holder.Destroy();
  return { settings: { port, portCount, launchId, standalone, version, bundleHash }, prove: createProver(secret) };
}
