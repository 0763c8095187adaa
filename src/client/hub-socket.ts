import { once } from "node:events";
import WebSocket from "ws";
import {
  type Caller,
  type ChannelListener,
  CLIENT_PATH,
  type ClientLogin,
  type HubChannel,
  type HubGreeting,
  LOOPBACK,
  MAX_MESSAGE_BYTES,
} from "../core/hub-protocol.js";
import { newNonce, proofMatches, prove } from "../core/proof.js";

/** A hub that is busy with a large result can be slow to greet; a program that never does is not our hub. */
const GREETING_TIMEOUT_MS = 3000;

/** A socket whose other end has proved that it holds our secret. Nothing but a nonce has been sent to it. */
export interface ProvenHub {
  greeting: HubGreeting;
  logIn(caller: Caller, listener: ChannelListener): HubChannel;
  drop(): void;
}

/** Resolves to nothing when the port is closed, or held by anything but this user's hub. */
export async function reachHub(port: number, secret: string): Promise<ProvenHub | undefined> {
  const nonce = newNonce();
  const socket = new WebSocket(`ws://${LOOPBACK}:${port}${CLIENT_PATH}?nonce=${nonce}`, {
    maxPayload: MAX_MESSAGE_BYTES,
    perMessageDeflate: false,
  });
  // Every failure also closes the socket, which is where it is handled.
  socket.on("error", () => {});
  const greeting = await readGreeting(socket);
  // The port is part of the proof, so that a program on one port cannot relay the real hub on another.
  if (!greeting || !proofMatches(greeting.proof, prove(secret, "hub-to-client", port, nonce))) {
    socket.terminate();
    return undefined;
  }
  return {
    greeting,
    drop: () => socket.terminate(),
    logIn(caller: Caller, listener: ChannelListener): HubChannel {
      const login: ClientLogin = { proof: prove(secret, "client-to-hub", port, greeting.nonce), caller };
      socket.on("message", (data) => listener.onMessage(JSON.parse(String(data))));
      socket.on("close", () => listener.onClose());
      socket.send(JSON.stringify(login));
      return {
        send: (message) => socket.send(JSON.stringify(message)),
        close: async () => socket.terminate(),
      };
    },
  };
}

async function readGreeting(socket: WebSocket): Promise<HubGreeting | undefined> {
  try {
    const [data] = await once(socket, "message", { signal: AbortSignal.timeout(GREETING_TIMEOUT_MS) });
    return JSON.parse(String(data));
  } catch {
    return undefined;
  }
}
