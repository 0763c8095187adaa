import type { IncomingMessage, ServerResponse } from "node:http";
import { prove } from "../../core/proof.js";
import { Channel } from "./channel.js";
import { MAX_HANDSHAKE_BYTES, MAX_PAYLOAD_BYTES } from "./limits.js";

/** Less than the time after which Studio gives up on a request. */
const HOLD_MS = 20_000;
/** A plugin that stays away this long between polls is taken to be gone. */
const ABSENCE_MS = 60_000;

/** The fallback transport: the plugin posts its messages, a line each, and keeps one request open for the hub's. */
export class PollChannel extends Channel {
  readonly transport = "poll";
  readonly #secret: string;
  readonly #token: string;
  readonly #onRelease: () => void;
  #queue: string[] = [];
  #held?: ServerResponse;
  #answers = 0;
  #timer?: NodeJS.Timeout;

  constructor(secret: string, token: string, onRelease: () => void) {
    super();
    this.#secret = secret;
    this.#token = token;
    this.#onRelease = onRelease;
  }

  send(text: string): void {
    // Messages of one turn share a request.
    if (this.#queue.push(text) === 1 && this.#held) setImmediate(() => this.#answer());
  }

  async receive(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const limit = this.isTrusted ? MAX_PAYLOAD_BYTES : MAX_HANDSHAKE_BYTES;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of request as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > limit) throw new Error("The message is too large.");
      chunks.push(chunk);
    }
    for (const line of Buffer.concat(chunks).toString().split("\n")) this.deliver(line);
    response.writeHead(204).end();
  }

  hold(response: ServerResponse): void {
    this.#answer();
    this.#held = response;
    response.on("close", () => {
      if (this.#held === response) this.close();
    });
    if (this.#queue.length > 0) this.#answer();
    else this.#after(HOLD_MS, () => this.#answer());
  }

  /** Each request may reach another program than the last did, so each answer is signed. */
  #answer(): void {
    const response = this.#held;
    if (!response) return;
    this.#held = undefined;
    const body = this.#queue.join("\n");
    this.#queue = [];
    const signature = prove(this.#secret, "poll", this.#token, ++this.#answers, body);
    response.writeHead(200, { "content-type": "text/plain; charset=utf-8" }).end(signature + body);
    this.#after(ABSENCE_MS, () => this.close());
  }

  #after(milliseconds: number, action: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds).unref();
  }

  protected release(): void {
    clearTimeout(this.#timer);
    this.#held?.writeHead(410).end();
    this.#held = undefined;
    this.#onRelease();
  }
}
