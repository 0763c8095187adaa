import { EventEmitter, once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { WebSocketServer } from "ws";
import type { Join, PanelWish } from "../../core/link-protocol.js";
import { roleOf } from "../../core/places.js";
import type { Link, LogOrigin } from "../../ops/link/service.js";
import { type Channel, SocketChannel } from "./channel.js";
import { type ConnectionOwner, PluginConnection } from "./connection.js";
import { shakeHands } from "./handshake.js";
import { MAX_HANDSHAKES, MAX_PAYLOAD_BYTES } from "./limits.js";
import { LogStore } from "./log-store.js";
import { PollChannel } from "./poll-channel.js";
import { refPrefixes } from "./ref-prefixes.js";

/** The WebSocket is at this path, and the polling requests are under it. */
export const LINK_PATH = "/v1/plugin";

export interface LinkOptions {
  secret: string;
  /** The port that the hub listens on. */
  port: number;
  /** The port that plugins dial, when a tunnel leads from it to the hub's. */
  forwardedPort?: number;
  /** Where the count of plugin loads is kept, so that refs from before a restart of the hub stay invalid. */
  epochFile?: string;
  /** Which place a connection belongs to, and in which role. Without it, each is a place of its own. */
  locate?(connection: PluginConnection): LogOrigin | undefined;
}

interface LinkEvents {
  connect: [PluginConnection];
  disconnect: [PluginConnection];
  panel: [PluginConnection, PanelWish];
}

const POLL_ROUTE = new RegExp(`^${LINK_PATH}/(open|send|poll)/([\\w-]{16,64})$`);
/** A refused plugin tries again sooner than this for as long as it runs. */
const REFUSAL_MEMORY_MS = 30_000;
/** What a playtest sent as it ended may still be on its way. */
const LAST_WORDS_MS = 1000;

/** The hub's end of the link. The HTTP server has checked `Host` and `Origin` before anything gets here. */
export class LinkServer extends EventEmitter<LinkEvents> implements Link {
  readonly logs: LogStore = new LogStore();
  readonly #options: LinkOptions;
  readonly #owner: ConnectionOwner;
  readonly #sockets: WebSocketServer = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_PAYLOAD_BYTES,
  });
  readonly #connections = new Map<string, PluginConnection>();
  readonly #polls = new Map<string, PollChannel>();
  readonly #strangers = new Set<Channel>();
  #refusal?: { message: string; time: number };
  #isClosed = false;

  constructor(options: LinkOptions) {
    super();
    this.setMaxListeners(0);
    this.#options = options;
    this.#owner = {
      secret: options.secret,
      newRefPrefix: refPrefixes(options.epochFile),
      onLogs: (connection, { lines, lost, from }) => {
        const origin = from
          ? { editorId: connection.id, role: roleOf(from.role, from.player), player: from.player }
          : this.locate(connection);
        this.logs.add((from ?? connection).id, origin, lines, lost);
      },
      onTunnel: (channel) => this.#greet(channel),
      onTestEnd: (editor) => {
        // Studio can end a test without a word from its plugins, which would then be waited for.
        for (const ended of this.#testOf(editor.id)) {
          setTimeout(() => ended.close("The playtest ended."), LAST_WORDS_MS).unref();
        }
      },
      onPanelWish: (connection, wish) => this.emit("panel", connection, wish),
      onClose: (connection) => {
        this.#connections.delete(connection.id);
        this.emit("disconnect", connection);
      },
    };
  }

  /** In the order in which they first connected. */
  connections(): PluginConnection[] {
    return [...this.#connections.values()];
  }

  /** The first connection that matches, now or later. Rejects when the signal aborts. */
  async waitFor(matches: (connection: PluginConnection) => boolean, signal?: AbortSignal): Promise<PluginConnection> {
    for (;;) {
      const found = this.connections().find(matches);
      if (found) return found;
      await once(this, "connect", { signal });
    }
  }

  locate(connection: PluginConnection): LogOrigin {
    const origin = this.#options.locate?.(connection) ?? { editorId: connection.id, role: "edit" };
    return { ...origin, player: connection.info.place.player };
  }

  refusal(): string | undefined {
    return this.#refusal && Date.now() - this.#refusal.time < REFUSAL_MEMORY_MS ? this.#refusal.message : undefined;
  }

  handleUpgrade(request: IncomingMessage, wire: Duplex, head: Buffer): void {
    this.#sockets.handleUpgrade(request, wire, head, (socket) => this.#greet(new SocketChannel(socket, wire)));
  }

  handleRequest(request: IncomingMessage, response: ServerResponse): void {
    const [, action, token] = POLL_ROUTE.exec(request.url ?? "") ?? [];
    if (action === undefined || request.method !== "POST") return void response.writeHead(404).end();
    if (action === "open" && !this.#polls.has(token)) {
      const opened = new PollChannel(this.#options.secret, token, () => this.#polls.delete(token));
      this.#polls.set(token, opened);
      this.#greet(opened);
    }
    const channel = this.#polls.get(token);
    if (!channel) response.writeHead(410).end();
    else if (action === "poll") channel.hold(response);
    else channel.receive(request, response).catch(() => channel.close());
  }

  close(): void {
    this.#isClosed = true;
    for (const channel of this.#strangers) channel.close();
    for (const connection of this.#connections.values()) connection.close("The hub stopped.");
  }

  #testOf(editorId: string): PluginConnection[] {
    return this.connections().filter((other) => other.id !== editorId && this.locate(other).editorId === editorId);
  }

  #greet(channel: Channel): void {
    if (this.#isClosed) {
      channel.close();
      return;
    }
    // Dropping the oldest means that idle strangers cannot keep a real plugin out.
    if (this.#strangers.size >= MAX_HANDSHAKES) this.#strangers.values().next().value?.close();
    this.#strangers.add(channel);
    const { secret, port, forwardedPort = port } = this.#options;
    shakeHands(channel, {
      secret,
      ports: [port, forwardedPort],
      onEnd: () => this.#strangers.delete(channel),
      onJoin: (join) => this.#admit(channel, join),
      onRefusal: (message) => {
        this.#refusal = { message, time: Date.now() };
      },
    });
  }

  #admit(channel: Channel, join: Join): void {
    const known = this.#connections.get(join.identity.id);
    const connection = known ?? new PluginConnection(join, this.#owner);
    connection.attach(channel, join);
    if (known) return;
    this.#connections.set(connection.id, connection);
    const { editorId } = this.locate(connection);
    const members = this.#testOf(editorId).filter(({ info }) => info.state !== "reconnecting");
    if (members.length === 1 && members[0] === connection) this.logs.noteTestStart(editorId);
    this.emit("connect", connection);
  }
}
