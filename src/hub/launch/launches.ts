import { messageOf, StudlinkError } from "../../core/errors.js";
import { thisComputer } from "../../host/computer.js";
import { findStudio, pluginFolders } from "../../host/studio/locations.js";
import { StudioProcess } from "../../host/studio/start.js";
import type { LaunchEnding, LaunchRequest } from "../../ops/places/service.js";
import type { HubCaller } from "../caller.js";
import type { Hub } from "../hub.js";
import { log } from "../log.js";
import { canonical } from "../places/headless-places.js";
import { Launch } from "./launch.js";
import { TemporaryPlugins } from "./temporary-plugin.js";

const MAX_LAUNCHES = 8;

/** The Studios that the hub has started and will close. */
export class Launches {
  readonly #hub: Hub;
  readonly #plugins: TemporaryPlugins;
  readonly #running = new Set<Launch>();
  readonly #endings = new Map<Launch, Promise<LaunchEnding>>();

  constructor(hub: Hub) {
    this.#hub = hub;
    this.#plugins = new TemporaryPlugins(hub);
  }

  get all(): Launch[] {
    return [...this.#running];
  }

  async open(request: LaunchRequest, caller: HubCaller, signal: AbortSignal): Promise<Launch> {
    const { placeId, universeId, onStage } = request;
    const computer = thisComputer(caller.identity.environment);
    const program = findStudio(computer);
    const folders = pluginFolders(computer);
    if (program === undefined || folders.length === 0) {
      throw new StudlinkError("no_studio", `${program ? "Studio's plugins folder" : "Roblox Studio"} was not found.`, {
        hint: `Install Studio, or set ${program ? "STUDLINK_PLUGINS_DIR" : "STUDLINK_STUDIO_PATH"}. Without launch, a place opens headless.`,
      });
    }
    if (this.#running.size >= MAX_LAUNCHES) {
      throw new StudlinkError("too_large", `${MAX_LAUNCHES} launched Studios are already open.`, {
        hint: "Close one with place_close.",
      });
    }
    const path = request.path && canonical(request.path);
    const launch = new Launch(path, caller.identity.transient ? undefined : caller);
    this.#running.add(launch);
    try {
      onStage("building");
      const isBusy = (): boolean => this.all.some(({ files }) => files.place === path);
      if (path) await launch.files.prepare(path, isBusy, signal);
      signal.throwIfAborted();
      if (!this.#running.has(launch)) throw new StudlinkError("cancelled", "The hub stopped.");
      onStage("launching");
      launch.returnPlugin = this.#plugins.lend(folders);
      const earlier = new Set(this.#hub.link.connections());
      const target = { file: launch.files.place, placeId, universeId };
      launch.studio = await StudioProcess.start(program, target, launch.files.script, computer);
      onStage("connecting");
      await launch.findWindow(this.#hub.link, earlier, signal);
    } catch (error) {
      await this.end(launch, true);
      throw launch.studio && signal.reason?.code === "timeout" ? this.#silence() : error;
    }
    launch.studio.exited.then(() => this.end(launch, true)).catch((error) => log(messageOf(error)));
    if (caller.hasLeft) await this.leave(caller);
    return launch;
  }

  end(launch: Launch, discard: boolean): Promise<LaunchEnding> {
    if (this.#running.delete(launch)) {
      const ending = launch.end(discard).finally(() => this.#endings.delete(launch));
      this.#endings.set(launch, ending);
    }
    return this.#endings.get(launch) ?? Promise.resolve({ closed: true });
  }

  /** Ends the launches of a client that has gone. One that is still starting ends with its cancelled call. */
  async leave(caller: HubCaller): Promise<void> {
    const abandoned = this.all.filter(({ holder, connection }) => holder === caller && connection);
    await Promise.allSettled(abandoned.map((launch) => this.end(launch, false)));
  }

  async closeAll(): Promise<void> {
    await Promise.allSettled([...this.#endings.values(), ...this.all.map((launch) => this.end(launch, false))]);
  }

  #silence(): StudlinkError {
    return new StudlinkError("timeout", "Studio started, but did not connect in time, and was closed.", {
      hint:
        this.#hub.link.refusal() ??
        "It may have been waiting for a sign-in, an update or a permission: open it once by hand, or raise timeout.",
    });
  }
}
