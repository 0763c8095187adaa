import { messageOf } from "../../core/errors.js";
import { NO_INSTANCE } from "../../core/values.js";
import { closeCallbacksOf } from "../classes/core/data-model.js";
import type { Instance } from "../instances/instance.js";
import type { PlayMode } from "../messages.js";
import { FRAME_SECONDS, WALL_CLOCK } from "../scheduler/clock.js";
import { type Driven, FrameLoop } from "../scheduler/frame-loop.js";
import type { Value } from "../values.js";
import type { World } from "../world.js";
import { spawnSoon } from "./characters/spawning.js";
import { Client } from "./client.js";
import { dismissPlayer, freePlayerNumber, newPlayer } from "./players.js";
import { startScripts } from "./scripts.js";
import { closeWorld, loadPlugins, openServer } from "./test-worlds.js";
import { SEEDED_START_MS, SimulatedTime } from "./time.js";

export const MAX_PLAYERS = 8;
/** The server's head start on the first player. */
const FRAMES_BEFORE_JOIN = 6;
/** Enough for a character to spawn, reach its client and start its scripts, or for a departure to reach everyone. */
const SETTLING_FRAMES = 9;
const CLOSING_SECONDS = 30;
/** Frames run this long before sockets get their turn. */
const SLICE_SECONDS = 0.01;

/** What a plugin asks of a test whose time it will advance itself. */
export interface Preparation {
  seed?: number;
  startMs?: number;
}

export interface PlaytestSettings {
  mode: PlayMode;
  players: number;
  args: Value;
  preparation: Preparation | undefined;
}

/** A server and its clients, on one clock. It starts on the next turn of the event loop. */
export class Playtest implements Driven {
  readonly mode: PlayMode;
  readonly args: Value;
  readonly seed: number;
  readonly time: SimulatedTime;
  /** Whether time stands still until a plugin asks for frames. Otherwise it keeps up with the wall's. */
  readonly isStepped: boolean;
  readonly endObservers: ((result: Value) => void)[] = [];
  /** The server, then each client. */
  worlds: World[] = [];
  clients: Client[] = [];
  isEnding = false;
  wake: () => void = () => {};
  readonly #loop: FrameLoop;
  /** Work that runs between frames, and may run frames of its own. */
  readonly #jobs: (() => void)[];
  #result: Value;
  #isOver = false;

  constructor(
    readonly edit: World,
    { mode, players, args, preparation }: PlaytestSettings,
  ) {
    const { fps } = edit.process;
    const { seed, startMs } = preparation ?? {};
    this.mode = mode;
    this.args = args;
    this.seed = seed ?? Math.floor(Math.random() * 2 ** 31);
    this.time = new SimulatedTime(startMs ?? (seed === undefined ? Date.now() : SEEDED_START_MS));
    this.isStepped = preparation !== undefined && fps === undefined;
    this.#jobs = [() => this.#begin(players)];
    this.#loop = new FrameLoop(this, fps, (error) => this.#crash(error));
  }

  get server(): World {
    return this.worlds[0];
  }

  /** The client of one of the server's players. */
  clientOf(player: Instance): Client | undefined {
    return this.clients.find((client) => client.player === player);
  }

  clientIn(world: World): Client | undefined {
    return this.clients.find((client) => client.world === world);
  }

  addPlayers(count: number): void {
    this.#queue(() => this.#join(count));
  }

  removePlayer(player: Instance, reason: "Unknown" | "CreatorKick" = "Unknown"): void {
    this.#queue(() => {
      this.#leave(player, reason);
      if (!this.time.isWanted) this.#runAhead(SETTLING_FRAMES);
    });
  }

  /** Lets the players leave and `BindToClose` finish first. */
  end(result?: Value): void {
    if (this.isEnding) return;
    this.#result = result;
    this.#queue(() => this.#shutDown());
    this.isEnding = true;
  }

  /** Ends the test at once. */
  abort(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    this.isEnding = true;
    this.#loop.stop();
    this.time.stop();
    for (const world of this.worlds.toReversed()) closeWorld(world);
    this.worlds = [];
    this.clients = [];
    for (const observer of this.endObservers) observer(this.#result);
  }

  /** Moves the clock on without running the frames between. Whatever has come due runs in the next one. */
  jump(seconds: number): void {
    this.time.advance(seconds);
    for (const world of this.worlds) world.gameTime += seconds;
  }

  get hasWork(): boolean {
    return this.#jobs.length > 0 || this.#wantsFrames || this.worlds.some((world) => world.hasWork);
  }

  get needsFrames(): boolean {
    return !this.isStepped;
  }

  get nextTimerDue(): number {
    return Math.min(...this.worlds.map((world) => world.pluginRealm.nextDue));
  }

  deliver(): void {
    const stopAt = WALL_CLOCK.elapsed() + SLICE_SECONDS;
    this.#settle();
    while (this.#wantsFrames && WALL_CLOCK.elapsed() < stopAt) {
      this.#step(FRAME_SECONDS);
      this.#settle();
    }
  }

  /** A frame of wall time. In a stepped test only plugins live by it. */
  runFrame(seconds: number): void {
    this.#settle();
    if (this.isStepped) for (const world of this.worlds) world.runTimers(world.pluginRealm);
    else if (!this.#isOver) this.#step(seconds);
  }

  get #wantsFrames(): boolean {
    return this.isStepped && !this.#isOver && this.time.isWanted;
  }

  #queue(job: () => void): void {
    if (this.isEnding) return;
    this.#jobs.push(job);
    this.wake();
  }

  #settle(): void {
    this.#runPosted();
    for (const job of this.#jobs.splice(0)) if (!this.#isOver) job();
  }

  #runPosted(): void {
    for (const world of this.worlds) if (world.hasWork) world.deliver();
  }

  #step(seconds: number): void {
    const { server, clients } = this;
    this.time.advance(seconds);
    for (const client of clients) client.toServer.receive();
    server.runFrame(seconds);
    for (const client of clients) {
      client.replica.flush();
      client.toClient.receive();
      client.world.runFrame(seconds);
    }
    this.time.endFrame();
  }

  /** All in one go, so that no call from outside can land at a different point in each run. */
  #runAhead(frames: number): void {
    if (this.isStepped) for (let frame = 0; frame < frames; frame++) this.#step(FRAME_SECONDS);
  }

  #begin(players: number): void {
    const server = openServer(this);
    this.worlds = [server];
    loadPlugins(server);
    startScripts(server);
    for (let frame = 0; frame < FRAMES_BEFORE_JOIN; frame++) this.#step(FRAME_SECONDS);
    this.#join(players);
  }

  #join(count: number): void {
    const { server } = this;
    for (let joined = 0; joined < count && this.clients.length < MAX_PLAYERS; joined++) {
      const number = freePlayerNumber(server);
      const player = newPlayer(server, number);
      const players = server.service("Players");
      // The client is copied with its player in place, but before scripts hear of it: they may send to it at once.
      server.store.setParent(player.id, players.id);
      const client = new Client(this, player, number);
      server.store.setParent(player.id, NO_INSTANCE);
      this.#setClients([...this.clients, client]);
      player.setParent(players);
      server.deliver();
      if (player.get("Character") === undefined) spawnSoon(player, 0);
      client.start();
    }
    this.#runAhead(SETTLING_FRAMES);
  }

  #leave(player: Instance, reason: string): void {
    const client = this.clientOf(player);
    this.#setClients(this.clients.filter((other) => other !== client));
    client?.close();
    dismissPlayer(player, reason);
    this.#runPosted();
  }

  #setClients(clients: Client[]): void {
    this.clients = clients;
    this.worlds = [this.server, ...clients.map(({ world }) => world)];
  }

  #shutDown(): void {
    const { server, time } = this;
    for (const { player } of this.clients) this.#leave(player, "Unknown");
    const finish = (): void => {
      this.#jobs.push(() => this.abort());
      time.holds.delete(this);
      this.wake();
    };
    // Plugins close last, so that they can pass on what the game prints while it closes.
    const callbacks = [...closeCallbacksOf(server), server.game.callback("OnClose") ?? []]
      .flat()
      .filter(({ run }) => !run.plugin && !run.isStopped);
    let open = callbacks.length + 1;
    const closed = (): void => {
      if (--open === 0) finish();
    };
    time.holds.add(this);
    // Saves that PlayerRemoving has begun get a moment, as they do in Studio.
    time.afterFrames(SETTLING_FRAMES, closed);
    server.gameRealm.after(CLOSING_SECONDS, () => {
      server.log("error", "Not running script because past shutdown deadline");
      finish();
    });
    for (const callback of callbacks) callback.spawnThen(closed);
  }

  #crash(error: unknown): void {
    const cause = this.worlds.map(({ scheduler }) => scheduler.vm.failure).find(Boolean) ?? error;
    const what = (cause === error && error instanceof Error && error.stack) || messageOf(cause);
    this.abort();
    this.edit.post(() => this.edit.log("error", `The playtest failed and was stopped. The place is unharmed. ${what}`));
  }
}
