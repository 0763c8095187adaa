import WebSocket from "ws";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import type { Value } from "../values.js";
import type { StudioProcess, World } from "../world.js";
import type { Request } from "./access.js";
import { openRequest, transportError } from "./requests.js";

const MAX_OPEN_STREAMS = 6;
const MAX_MESSAGE_BYTES: number = 2 ** 28;

export type StreamState = "Connecting" | "Open" | "Error" | "Closed";

/** The pool belongs to the whole of Studio, and a client that is never closed keeps its place in it. */
const openStreamsOf = attached((_: StudioProcess) => new Set<Stream>());

function headerText(rawHeaders: string[]): string {
  return rawHeaders.map((part, index) => (index % 2 === 0 ? `${part}: ` : `${part}\r\n`)).join("");
}

/** The connection behind a WebStreamClient. */
export class Stream {
  state: StreamState = "Connecting";
  readonly client: Instance;
  #socket: WebSocket | undefined;
  readonly #aborter = new AbortController();
  readonly #unsent: Uint8Array[] = [];

  constructor(
    readonly world: World,
    isWebSocket: boolean,
    request: Request,
  ) {
    const open = openStreamsOf(world.process);
    if (open.size >= MAX_OPEN_STREAMS) throw new Error("Too many WebStreamClients active");
    this.client = world.create("WebStreamClient");
    if (isWebSocket) this.#openSocket(request);
    else void this.#readResponse(request);
    open.add(this);
  }

  get #isOver(): boolean {
    return this.state === "Error" || this.state === "Closed";
  }

  send(text: Uint8Array): void {
    if (this.#socket === undefined) throw new Error("Send is only supported on a WebSocket client");
    if (this.#isOver) throw new Error("Cannot send on a WebStreamClient that is closed");
    if (this.#socket.readyState === WebSocket.CONNECTING) this.#unsent.push(text);
    else this.#socket.send(text, { binary: false });
  }

  close(): void {
    openStreamsOf(this.world.process).delete(this);
    this.#aborter.abort();
    this.#socket?.close();
    if (this.#isOver) return;
    this.state = "Closed";
    this.world.post(() => this.client.fire("Closed"));
  }

  #emit(state: StreamState, event: string, ...values: Value[]): void {
    this.world.post(() => {
      if (this.#isOver) return;
      this.state = state;
      if (this.#isOver) openStreamsOf(this.world.process).delete(this);
      this.client.fire(event, ...values);
    });
  }

  #openSocket({ url, address, headers }: Request): void {
    const numeric = new URL(url);
    numeric.hostname = address.includes(":") ? `[${address}]` : address;
    const socket = new WebSocket(numeric, {
      headers: { ...headers, Host: url.host },
      perMessageDeflate: false,
      maxPayload: MAX_MESSAGE_BYTES,
    });
    this.#socket = socket;
    let responseHeaders = "";
    socket.on("upgrade", ({ rawHeaders }) => {
      responseHeaders = headerText(rawHeaders);
    });
    socket.on("open", () => {
      for (const text of this.#unsent.splice(0)) socket.send(text, { binary: false });
      this.#emit("Open", "Opened", 101, responseHeaders);
    });
    socket.on("unexpected-response", (_, { statusCode = 0, statusMessage }) => {
      this.#emit("Error", "Error", statusCode, `HTTP ${statusCode} (${statusMessage})`);
      socket.terminate();
    });
    socket.on("message", (data: Buffer) => this.#emit("Open", "MessageReceived", data));
    socket.on("error", (error) => this.#emit("Error", "Error", 0, transportError(error).message));
    // Studio promises Closed only for a clean close.
    socket.on("close", (code) =>
      code === 1006 ? this.#emit("Error", "Error", 0, "HttpError: NetFail") : this.#emit("Closed", "Closed"),
    );
  }

  async #readResponse(request: Request): Promise<void> {
    try {
      const response = await openRequest(request, this.#aborter.signal);
      const { statusCode = 0, statusMessage, rawHeaders } = response;
      if (statusCode >= 300) this.#emit("Error", "Error", statusCode, `HTTP ${statusCode} (${statusMessage})`);
      else this.#emit("Open", "Opened", statusCode, headerText(rawHeaders));
      for await (const chunk of response) this.#emit("Open", "MessageReceived", chunk as Buffer);
      this.#emit("Closed", "Closed");
    } catch (error) {
      this.#emit("Error", "Error", 0, transportError(error).message);
    }
  }
}

export function closeAllStreams(world: World): void {
  for (const stream of openStreamsOf(world.process)) if (stream.world === world) stream.close();
}
