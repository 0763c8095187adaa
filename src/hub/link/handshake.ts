import type { Challenge, Hello, Join, Refusal } from "../../core/link-protocol.js";
import { newNonce, proofMatches, prove } from "../../core/proof.js";
import { VERSION } from "../../core/version.js";
import type { Channel } from "./channel.js";
import { HANDSHAKE_TIMEOUT_MS, PROTOCOL } from "./limits.js";

export interface HandshakeOptions {
  secret: string;
  /** The ports that a plugin may have dialled to get here. The first is the hub's own. */
  ports: number[];
  onJoin(join: Join): void;
  /** Receives the reason and the fix, for users who wonder why no Studio is listed. */
  onRefusal(message: string): void;
  /** Called once, on success or failure. */
  onEnd(): void;
}

const WRONG_SECRET =
  "A Studlink plugin tried to connect with another secret, or through another port. " +
  "Run `studlink install`, then restart Studio.";

function mismatch(hello: Hello): string {
  // A stranger wrote the hello, so nothing but a version number is repeated from it.
  const version = /^\d{1,4}\.\d{1,4}\.\d{1,4}/.exec(hello.version)?.[0] ?? "unknown";
  const protocol = Number(hello.protocol);
  const fix = protocol > PROTOCOL ? "Run `studlink update`" : "Run `studlink install`, then restart Studio";
  return `The plugin (${version}) speaks protocol ${protocol} and the hub (${VERSION}) speaks ${PROTOCOL}. ${fix}.`;
}

/** The hub proves the secret first, then the plugin. Nothing about the place is said before that. */
export function shakeHands(channel: Channel, options: HandshakeOptions): void {
  const { secret, ports } = options;
  const timer = setTimeout(() => channel.close(), HANDSHAKE_TIMEOUT_MS).unref();
  const end = (): void => {
    clearTimeout(timer);
    options.onEnd();
  };
  channel.onClose = end;
  channel.onMessage = (helloText: string): void => {
    const hello = JSON.parse(helloText) as Hello;
    if (hello.type !== "hello" || !/^[\w-]{16,64}$/.test(hello.nonce)) throw new Error("Not a hello.");
    const nonce = newNonce();
    const covered = [ports.includes(hello.port) ? hello.port : ports[0], hello.nonce, nonce];
    const proof = prove(secret, "link hub", ...covered);
    channel.send(
      JSON.stringify({ type: "challenge", protocol: PROTOCOL, version: VERSION, nonce, proof } satisfies Challenge),
    );
    if (hello.protocol !== PROTOCOL) options.onRefusal(mismatch(hello));

    channel.onMessage = (answerText: string): void => {
      const answer = JSON.parse(answerText) as Join | Refusal;
      if (hello.protocol !== PROTOCOL) throw new Error("Another protocol.");
      if (answer.type !== "join" || !proofMatches(answer.proof, prove(secret, "link plugin", ...covered))) {
        options.onRefusal(WRONG_SECRET);
        throw new Error("No proof.");
      }
      channel.isTrusted = true;
      end();
      options.onJoin(answer);
    };
  };
}
