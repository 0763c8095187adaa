import type { Duplex } from "node:stream";
import type { WebSocket } from "ws";
import type { Transport } from "../../core/link-protocol.js";
import { MAX_HANDSHAKE_BYTES } from "./limits.js";

/** An ordered pipe of text messages to one plugin, which may break at any time. */
export abstract class Channel {
  abstract readonly transport: Transport;
  /** Set once the peer has proved the secret; until then it may send very little. */
  isTrusted = false;
  isClosed = false;
  onMessage: (text: string) => void = () => {};
  onClose: () => void = () => {};

  abstract send(text: string): void;
  protected abstract release(): void;

  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.release();
    this.onClose();
  }

  /** A message that cannot be handled costs its sender the channel, and the hub nothing. */
  protected deliver(text: string): void {
    if (this.isClosed) return;
    try {
      this.onMessage(text);
    } catch {
      this.close();
    }
  }
}

export class SocketChannel extends Channel {
  readonly transport = "websocket";
  readonly #socket: WebSocket;
  readonly #wire: Duplex;

  constructor(socket: WebSocket, wire: Duplex) {
    super();
    this.#socket = socket;
    this.#wire = wire;
    let untrustedBytes = 0;
    const limitStranger = (chunk: Buffer): void => {
      untrustedBytes += chunk.length;
      if (this.isTrusted) wire.off("data", limitStranger);
      else if (untrustedBytes > MAX_HANDSHAKE_BYTES) this.close();
    };
    wire.on("data", limitStranger);
    socket.on("message", (data: Buffer) => this.deliver(data.toString()));
    socket.on("error", () => this.close());
    socket.on("close", () => this.close());
  }

  send(text: string): void {
    // Messages of one turn share a system call.
    this.#wire.cork();
    process.nextTick(() => this.#wire.uncork());
    this.#socket.send(text);
  }

  protected release(): void {
    // Studio reports only a clean close promptly, but a frozen Studio would never complete one.
    this.#socket.close();
    while (this.#wire.writableCorked > 0) this.#wire.uncork();
    this.#socket.terminate();
  }
}
