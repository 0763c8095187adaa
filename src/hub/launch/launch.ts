import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { writeFile } from "atomically";
import type * as z from "zod";
import { messageOf, StudlinkError } from "../../core/errors.js";
import type { StudioProcess } from "../../host/studio/start.js";
import type { Place } from "../../ops/context.js";
import { launchState } from "../../ops/places/launch-state.js";
import type { LaunchEnding } from "../../ops/places/service.js";
import type { HubCaller } from "../caller.js";
import type { PluginConnection } from "../link/connection.js";
import type { LinkServer } from "../link/server.js";
import { log } from "../log.js";
import { newRecoveryPath } from "../places/recovery.js";
import { LaunchFiles } from "./files.js";

const ASK_EVERY_MS = 250;
const ANSWER_MS = 5000;
const COPY_MS = 60_000;

type LaunchState = z.output<typeof launchState.output>;

/** One Studio that the hub started, from its files to its end. */
export class Launch {
  readonly id = randomUUID();
  readonly files = new LaunchFiles(this.id);
  studio?: StudioProcess;
  returnPlugin?: () => void;
  connection?: PluginConnection;
  #epoch?: string;

  constructor(
    /** The file or project that was asked for. */
    readonly path: string | undefined,
    /** The client whose leaving ends it. A shell's `place open` has none. */
    readonly holder: HubCaller | undefined,
  ) {}

  /** Waits for the window that carries this launch's stamp. The plugin may connect before the stamp is there. */
  async findWindow(link: LinkServer, earlier: Set<PluginConnection>, signal: AbortSignal): Promise<void> {
    const asked = new Set<PluginConnection>();
    const ask = async (connection: PluginConnection): Promise<void> => {
      asked.add(connection);
      if ((await this.#stateOf(connection))?.isStamped) this.connection = connection;
      asked.delete(connection);
    };
    while (!this.connection) {
      if (!this.studio?.isRunning) {
        throw new StudlinkError("no_studio", `Studio exited (${await this.studio?.exited}) before it connected.`, {
          hint: "Open Studio once by hand, so that it can update and sign in.",
        });
      }
      for (const connection of link.connections())
        if (connection.info.role === "edit" && !earlier.has(connection) && !asked.has(connection)) void ask(connection);
      await sleep(ASK_EVERY_MS, undefined, { signal });
    }
    this.#epoch = this.connection.info.epoch;
  }

  /** Whose edits closing it would lose. A window that is silent, or whose plugin has reloaded, cannot say. */
  async edits(): Promise<"none" | "calls" | "person" | "unknown"> {
    const { connection, studio } = this;
    if (!connection || !studio?.isRunning) return "none";
    const state = await this.#stateOf(connection);
    if (state?.editedByPerson) return "person";
    if (!state || connection.info.epoch !== this.#epoch) return studio.isRunning ? "unknown" : "none";
    return state.editedByCalls ? "calls" : "none";
  }

  /** Closes Studio unless that might lose a person's work, and takes away all that was put in place for it. */
  async end(discard: boolean): Promise<LaunchEnding> {
    let edits = await this.edits();
    if (edits === "calls" && !discard) edits = (await this.#writeRecoveryFile()) ? await this.edits() : "unknown";
    const staysOpen = edits === "person" || edits === "unknown" ? edits : undefined;
    if (!staysOpen && this.studio?.isRunning) {
      await this.studio.end();
      this.files.removeLock();
    }
    if (!staysOpen) this.connection?.close("The launched Studio was closed.");
    this.returnPlugin?.();
    this.files.remove(staysOpen !== undefined);
    if (staysOpen) this.studio?.exited.then(() => this.files.remove(false)).catch((error) => log(messageOf(error)));
    return { closed: !staysOpen, staysOpen };
  }

  async #stateOf(connection: PluginConnection): Promise<LaunchState | undefined> {
    const place = readerOf(connection, Date.now() + ANSWER_MS);
    return place.call(launchState, { stamp: this.files.stamp }).catch(() => undefined);
  }

  async #writeRecoveryFile(): Promise<boolean> {
    try {
      const { copyLivePlace } = await import("../../ops/models/live-copy.js");
      const { file } = await copyLivePlace(readerOf(this.connection as PluginConnection, Date.now() + COPY_MS));
      await writeFile(newRecoveryPath(this.path, this.id).replace(/\.rbxlx$/i, ".rbxl"), file);
      return true;
    } catch (error) {
      log(`No recovery file for a launched Studio, which stays open: ${messageOf(error)}`);
      return false;
    }
  }
}

/** A connection as a place, for reads that belong to no client's call. */
function readerOf(connection: PluginConnection, deadline: number): Place {
  return {
    label: { id: connection.id, name: connection.info.place.name, role: "edit", headless: false },
    call: ({ handler }, args, options) =>
      connection.call({ handler, args, write: false }, { deadline, onEvent: options?.onEvent }) as Promise<never>,
  };
}
