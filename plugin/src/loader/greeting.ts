import type { Challenge, Hello, ProtocolNumber, Refusal } from "../../../src/core/link-protocol";
import type { Prover, Settings } from "./config";
import type { RelayChannel } from "./editor-peer";
import { type PollChannel, UNPROVEN } from "./poll-channel";
import { HttpService, newId } from "./services";
import type { SocketChannel } from "./socket-channel";

const PROTOCOL: ProtocolNumber = 1;

let hasWarned = false;

function mismatch(settings: Settings, hub: Challenge): string {
  const fix = hub.protocol < PROTOCOL ? "Run `studlink update`" : "Run `studlink install`, then restart Studio";
  const sides = `plugin (${settings.version}) speaks protocol ${PROTOCOL} and the hub (${hub.version}) speaks`;
  const message = `The ${sides} ${hub.protocol}. ${fix}.`;
  if (!hasWarned) warn(`Studlink: ${message}`);
  hasWarned = true;
  return message;
}

/**
 * Opens a channel and makes whatever is behind it prove the secret. Returns the plugin's own proof, or nothing once
 * it has closed the channel with the cause. Yields.
 */
export function greet(
  channel: SocketChannel | PollChannel | RelayChannel,
  settings: Settings,
  prove: Prover,
  timeoutSeconds: number,
): string | undefined {
  const { port } = channel;
  const hello: Hello = { type: "hello", protocol: PROTOCOL, version: settings.version, port, nonce: newId() };
  channel.open(HttpService.JSONEncode(hello));
  const answer = channel.receive(timeoutSeconds);
  if (answer === undefined) return undefined;

  const [isProven, challenge] = pcall(() => {
    const claim = HttpService.JSONDecode(answer) as Challenge;
    assert(claim.proof === prove(["link hub", port, hello.nonce, claim.nonce]));
    return claim;
  });
  if (isProven && challenge.protocol === PROTOCOL) return prove(["link plugin", port, hello.nonce, challenge.nonce]);
  channel.send(HttpService.JSONEncode(identity<Refusal>({ type: "refusal" })));
  channel.close(isProven ? mismatch(settings, challenge) : UNPROVEN);
  return undefined;
}
