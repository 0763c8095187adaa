import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { StudlinkError } from "../core/errors.js";
import type { HubStatus } from "../core/hub-protocol.js";
import { VERSION } from "../core/version.js";
import { dataPath } from "../host/data-folder.js";
import type { Closable } from "../ops/context.js";
import { JobTable } from "./calls/jobs.js";
import { PageStore } from "./calls/pages.js";
import type { ClientSession } from "./client-session.js";
import { serveRoutes } from "./http/routes.js";
import type { Launches } from "./launch/launches.js";
import { LinkServer } from "./link/server.js";
import { HeadlessPlaces } from "./places/headless-places.js";
import { roster } from "./places/roster.js";

/** How long plugins that were waiting for a hub take to find a new one. */
const SETTLE_MS = 1500;

/** An engine that takes longer to answer is stuck in a script, and counts as holding unsaved edits. */
const BUSY_ENGINE_MS = 2000;

export interface HubSetting {
  /** Already listening on loopback. */
  server: Server;
  secret: string;
  /** Serves one process, and only the engines that it starts. */
  isPrivate: boolean;
}

/** The meeting point of clients and plugins. */
export class Hub {
  readonly secret: string;
  readonly isPrivate: boolean;
  readonly port: number;
  readonly link: LinkServer;
  readonly headless = new HeadlessPlaces(this);
  /** Made by the first launch. */
  launches?: Launches;
  readonly jobs = new JobTable();
  readonly pages = new PageStore();
  readonly sessions = new Set<ClientSession>();
  readonly settledAt: number;
  /** Resolves once the hub has stopped, for whatever reason. */
  readonly stopped: Promise<void>;
  callsInFlight = 0;
  lastActiveAt = Date.now();
  readonly #startedAt = Date.now();
  readonly #server: Server;
  readonly #kept = new Map<string, Closable>();
  readonly #dropClients: () => void;
  #stopping?: Promise<void>;
  #markStopped?: () => void;

  constructor({ server, secret, isPrivate }: HubSetting) {
    this.#server = server;
    this.secret = secret;
    this.isPrivate = isPrivate;
    this.port = (server.address() as AddressInfo).port;
    this.link = new LinkServer({
      secret,
      port: this.port,
      forwardedPort: Number(process.env.STUDLINK_FORWARDED_PORT) || undefined,
      epochFile: isPrivate ? undefined : dataPath("epoch"),
      locate: (connection) => {
        const entry = roster(this).find((candidate) => candidate.connection === connection);
        return entry && { editorId: entry.editorId, role: entry.label.role };
      },
    });
    this.link.on("panel", async (connection, wish) => (await import("./panel.js")).answerPanel(this, connection, wish));
    this.settledAt = isPrivate ? 0 : this.#startedAt + SETTLE_MS;
    this.#dropClients = serveRoutes(server, this);
    this.stopped = new Promise((resolve) => {
      this.#markStopped = resolve;
    });
  }

  keep<Kept extends Closable>(key: string, create: () => Kept): Kept {
    if (!this.#kept.has(key)) this.#kept.set(key, create());
    return this.#kept.get(key) as Kept;
  }

  noteActivity(): void {
    this.lastActiveAt = Date.now();
  }

  async status(): Promise<HubStatus> {
    return {
      version: VERSION,
      pid: process.pid,
      port: this.port,
      uptimeSeconds: Math.round((Date.now() - this.#startedAt) / 1000),
      // The client that asks is not counted.
      clients: this.sessions.size - 1,
      jobs: this.callsInFlight,
      places: roster(this).map(({ label }) => label),
      unsaved: await this.#unsavedPlaces(),
      refusal: this.link.refusal(),
    };
  }

  /** Resolves to whether the hub is stopping. Its port is free and its places are closed by then. */
  async requestStop(when: "idle" | "safe" | "force"): Promise<boolean> {
    const unsaved = when === "force" || this.callsInFlight > 0 ? [] : await this.#unsavedPlaces();
    const holdsWork = this.callsInFlight > 0 || unsaved.length > 0;
    const isInUse = this.headless.all.some((place) => place.isHeld) || Boolean(this.launches?.all.length);
    if (when === "idle" && (holdsWork || isInUse)) return false;
    if (when === "safe" && holdsWork) {
      const held =
        unsaved.length > 0
          ? `unsaved edits to ${unsaved.map((name) => JSON.stringify(name)).join(", ")}`
          : "running calls";
      throw new StudlinkError("refused", `The hub holds ${held}.`, {
        hint: "--force stops it anyway, and writes unsaved edits to recovery files.",
      });
    }
    await this.stop();
    return true;
  }

  stop(): Promise<void> {
    this.#stopping ??= this.#shutDown();
    return this.#stopping;
  }

  async #shutDown(): Promise<void> {
    this.#server.close();
    await Promise.all([this.headless.closeAll(), this.launches?.closeAll()]);
    await Promise.allSettled([...this.#kept.values()].map((kept) => kept.close()));
    this.link.close();
    // The client that asked for the stop is answered first.
    setImmediate(() => {
      this.#dropClients();
      this.#server.closeAllConnections();
      this.#markStopped?.();
    });
  }

  async #unsavedPlaces(): Promise<string[]> {
    const places = this.headless.all;
    const modified = await Promise.all(
      places.map((place) => Promise.race([place.isModified(), sleep(BUSY_ENGINE_MS, true, { ref: false })])),
    );
    return places.filter((_place, index) => modified[index]).map(({ name }) => name);
  }
}
