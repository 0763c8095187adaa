import { NO_INSTANCE } from "../../core/values.js";
import type { Store } from "../../dom/store.js";
import { closeCallbacksOf } from "../classes/core/data-model.js";
import { Plugins } from "../editor/plugins.js";
import { isSessionService } from "../editor/saved-content.js";
import { closeAllStreams } from "../network/streams.js";
import { attached } from "../registry.js";
import { World, type WorldRole } from "../world.js";
import { seedWorld } from "./chance.js";
import { addPlayerScripts } from "./player-module.js";
import type { Playtest } from "./playtest.js";
import { connectToEdit, disconnectFromEdit } from "./plugin-connections.js";
import { REPLICATED_SERVICES } from "./replication/visibility.js";
import { runawayPolicy } from "./runaways.js";
import { creepingClock } from "./time.js";

const pluginsOf = attached((world: World) => new Plugins(world));

/** `number` tells the worlds of a test apart: 0 for the server, and its player's for a client. */
export function openWorld(playtest: Playtest, role: WorldRole, store: Store, number: number): World {
  const { edit, mode, time } = playtest;
  // Each DataModel of a multiplayer test is a process of its own, with its own sockets and request budget.
  const process = mode === "multiplayer" ? { ...edit.process } : edit.process;
  const world = new World({ store, role, process, clock: time, playtest });
  world.isRunMode = mode === "run";
  world.wake = (): void => playtest.wake();
  world.game.heldValues = new Map(edit.game.heldValues);
  world.gameRealm.shownClock = creepingClock(time);
  world.scheduler.runaways = runawayPolicy(world, playtest);
  seedWorld(world, playtest.seed, number);
  return world;
}

/** Studio copies a place as it would save it. */
function copyPlace(edit: World): Store {
  const store = edit.store.copy();
  const unsaved = store.descendants(store.root).filter((id) => !edit.isArchivable(id));
  const ofSession = edit.game.children().filter(isSessionService);
  for (const id of [...unsaved, ...ofSession.map((service) => service.id)]) store.setParent(id, NO_INSTANCE);
  return store;
}

export function openServer(playtest: Playtest): World {
  const server = openWorld(playtest, "server", copyPlace(playtest.edit), 0);
  for (const className of REPLICATED_SERVICES) server.service(className);
  server.service("NetworkServer");
  addPlayerScripts(server);
  return server;
}

export function loadPlugins(world: World): void {
  connectToEdit(world);
  pluginsOf(world).load(world.process.plugins());
}

export function closeWorld(world: World): void {
  try {
    if (world.scheduler.vm.failure !== undefined) return;
    world.deliver();
    for (const callback of closeCallbacksOf(world)) if (callback.run.plugin) callback.spawn();
    pluginsOf(world).unload();
  } finally {
    world.wake = (): void => {};
    world.scheduler.stopAll();
    disconnectFromEdit(world);
    closeAllStreams(world);
  }
}
