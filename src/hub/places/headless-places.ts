import { randomUUID } from "node:crypto";
import { existsSync, realpathSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StudlinkError } from "../../core/errors.js";
import { startEngine } from "../../engine/thread.js";
import { PLUGIN_FILE_NAME } from "../../host/install/plugin.js";
import type { HubCaller } from "../caller.js";
import type { Hub } from "../hub.js";
import { pluginFile } from "../link/plugin-file.js";
import { log } from "../log.js";
import { EnginePlace } from "./engine-place.js";
import { recoveryFilesOf } from "./recovery.js";

const MAX_PLACES = 32;
const CONNECT_TIMEOUT_MS = 30_000;

interface Opened {
  place: EnginePlace;
  wasOpen: boolean;
  mayBeStale?: true;
  recoveryFiles: string[];
}

/** Opens and closes the places that run in the hub's own engines. */
export class HeadlessPlaces {
  readonly #hub: Hub;
  readonly #byLaunchId = new Map<string, EnginePlace>();
  /** Files that are being opened or closed. Whoever wants the same one waits. */
  readonly #busyFiles = new Map<string | symbol, Promise<unknown>>();

  constructor(hub: Hub) {
    this.#hub = hub;
  }

  get all(): EnginePlace[] {
    return [...this.#byLaunchId.values()];
  }

  find(launchId: string | undefined): EnginePlace | undefined {
    return launchId === undefined ? undefined : this.#byLaunchId.get(launchId);
  }

  async open(givenPath: string | undefined, caller: HubCaller, signal: AbortSignal): Promise<Opened> {
    const path = givenPath && canonical(givenPath);
    if (path) await this.#closeIfStale(path, caller);
    while (path && this.#busyFiles.has(path)) await Promise.allSettled([this.#busyFiles.get(path)]);
    const open = this.#openedFrom(path);
    const place = open ?? (await this.#whileBusy(path, this.#start(path, signal)));
    await this.#hold(place, caller);
    const live = new Set(this.all.map(({ recoveryPath }) => recoveryPath));
    const recoveryFiles =
      path === undefined && this.#hub.isPrivate ? [] : recoveryFilesOf(path).filter((file) => !live.has(file));
    return { place, wasOpen: open !== undefined, mayBeStale: open?.mayBeStale || undefined, recoveryFiles };
  }

  #openedFrom(path: string | undefined): EnginePlace | undefined {
    return this.all.find((place) => place.path !== undefined && canonical(place.path) === path);
  }

  /** Opening a file again reads it again, unless that would drop edits or take the place from another client. */
  async #closeIfStale(path: string, caller: HubCaller): Promise<void> {
    const place = this.#openedFrom(path);
    if (!place?.mayBeStale || this.#busyFiles.has(path) || (await place.isModified())) return;
    const isShared = [...place.holders].some((holder) => holder !== caller);
    if (!isShared && this.#byLaunchId.has(place.launchId)) await this.#close(place, false);
  }

  async openCopy(file: Uint8Array, name: string, caller: HubCaller, signal: AbortSignal): Promise<EnginePlace> {
    const folder = await mkdtemp(join(tmpdir(), "studlink-copy-"));
    try {
      const path = join(folder, "Copy.rbxl");
      await writeFile(path, file);
      const place = await this.#whileBusy(path, this.#start(path, signal, name));
      await this.#hold(place, caller);
      return place;
    } finally {
      await rm(folder, { recursive: true });
    }
  }

  /** Resolves to whether the place closed, which it does unless another client holds it. */
  async release(place: EnginePlace, caller: HubCaller, discard: boolean): Promise<boolean> {
    const isShared = [...place.holders].some((holder) => holder !== caller);
    if (!isShared && !discard && (await place.isModified())) {
      throw new StudlinkError("refused", `${JSON.stringify(place.name)} has unsaved edits.`, {
        hint: "Save them with place_save, or drop them with discard: true.",
      });
    }
    place.holders.delete(caller);
    if (!isShared) await this.#close(place, discard);
    return !isShared;
  }

  /** Closes the places that only a departed client held. */
  async leave(caller: HubCaller): Promise<void> {
    const abandoned = this.all.filter((place) => place.holders.delete(caller) && !place.isHeld);
    await Promise.all(abandoned.map((place) => this.#close(place, false)));
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled(this.#busyFiles.values());
    await Promise.all(this.all.map((place) => this.#close(place, false)));
  }

  async #hold(place: EnginePlace, caller: HubCaller): Promise<void> {
    if (!caller.identity.transient) place.holders.add(caller);
    if (caller.hasLeft) await this.leave(caller);
  }

  async #start(path: string | undefined, signal: AbortSignal, copyName?: string): Promise<EnginePlace> {
    if (this.#byLaunchId.size >= MAX_PLACES) {
      throw new StudlinkError("too_large", `${MAX_PLACES} headless places are already open.`, {
        hint: "Close one with place_close.",
      });
    }
    const { port, secret, link, isPrivate } = this.#hub;
    const launchId = randomUUID();
    const plugins = [{ name: PLUGIN_FILE_NAME, data: pluginFile({ port, secret, launchId }) }];
    const engine = await startEngine({ place: path, plugins, network: { port } });
    const place = new EnginePlace(engine, {
      launchId,
      path: copyName ? undefined : path,
      copyName,
      keepsRecovery: !isPrivate,
    });
    this.#byLaunchId.set(launchId, place);
    const exited = engine.exited.then((cause) => {
      if (cause) log(`${place.name}: ${cause.message}`);
      this.#forget(place);
      return cause ?? new StudlinkError("cancelled", "The place was closed as it opened.");
    });
    try {
      const silence = new StudlinkError("internal", "The engine started, but the plugin in it did not connect.", {
        hint: "`studlink engine --place FILE` shows its output.",
      });
      const connected = link.waitFor(({ info }) => info.launchId === launchId, signal);
      const first = await Promise.race([connected, exited, sleep(CONNECT_TIMEOUT_MS, silence, { ref: false })]);
      if (first instanceof StudlinkError) throw first;
    } catch (error) {
      await place.close({ discard: true });
      throw error;
    }
    return place;
  }

  #close(place: EnginePlace, discard: boolean): Promise<void> {
    this.#forget(place);
    return this.#whileBusy(place.path && canonical(place.path), place.close({ discard }));
  }

  #forget({ launchId }: EnginePlace): void {
    this.#byLaunchId.delete(launchId);
    for (const connection of this.#hub.link.connections())
      if (connection.info.launchId === launchId) connection.close();
  }

  #whileBusy<Result>(path: string | undefined, work: Promise<Result>): Promise<Result> {
    const key = path ?? Symbol("baseplate");
    const tracked = work.finally(() => this.#busyFiles.delete(key));
    this.#busyFiles.set(key, tracked);
    return tracked;
  }
}

/** One name for a file, whatever links or letter case led to it. A missing file is the engine's to report. */
export function canonical(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}
