import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type RawData, type WebSocket, WebSocketServer } from "ws";
import { type ClientLogin, HUB_PROTOCOL, type HubGreeting, MAX_MESSAGE_BYTES } from "../../core/hub-protocol.js";
import { newNonce, proofMatches, prove } from "../../core/proof.js";
import { VERSION } from "../../core/version.js";
import { ClientSession } from "../client-session.js";
import type { Hub } from "../hub.js";

const LOGIN_TIMEOUT_MS = 10_000;

/** Admits clients that prove the secret, after proving it to them. */
export class ClientSockets {
  readonly #hub: Hub;
  readonly #server = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });

  constructor(hub: Hub) {
    this.#hub = hub;
  }

  handleUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const clientNonce = new URLSearchParams(request.url?.split("?")[1]).get("nonce") ?? "";
    this.#server.handleUpgrade(request, socket, head, (client) => this.#greet(client, clientNonce));
  }

  closeAll(): void {
    for (const client of this.#server.clients) client.close();
  }

  #greet(client: WebSocket, clientNonce: string): void {
    const { secret, port } = this.#hub;
    const nonce = newNonce();
    const proof = prove(secret, "hub-to-client", port, clientNonce);
    const timer = setTimeout(() => client.terminate(), LOGIN_TIMEOUT_MS).unref();
    let session: ClientSession | undefined;
    const logIn = (login: ClientLogin): ClientSession => {
      if (!proofMatches(login.proof, prove(secret, "client-to-hub", port, nonce))) throw new Error("wrong proof");
      clearTimeout(timer);
      return new ClientSession(this.#hub, login.caller, (reply) => client.send(JSON.stringify(reply)));
    };
    const receive = (data: RawData): void => {
      const message = JSON.parse(String(data));
      if (session) void session.receive(message);
      else session = logIn(message);
    };
    client.on("message", (data) => {
      try {
        receive(data);
      } catch {
        client.terminate();
      }
    });
    client.on("error", () => client.terminate());
    client.on("close", () => session?.end());
    client.send(JSON.stringify({ proof, nonce, protocol: HUB_PROTOCOL, version: VERSION } satisfies HubGreeting));
  }
}
