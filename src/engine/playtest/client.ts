import type { Instance } from "../instances/instance.js";
import type { World } from "../world.js";
import { furnishClient } from "./client-furniture.js";
import type { Playtest } from "./playtest.js";
import { Channel } from "./replication/channel.js";
import { sendOwnChanges } from "./replication/ownership.js";
import { Replica } from "./replication/replica.js";
import { copyForClient } from "./replication/visibility.js";
import { startScripts } from "./scripts.js";
import { closeWorld, loadPlugins, openWorld } from "./test-worlds.js";

/** One player's DataModel and its connection to the server. */
export class Client {
  readonly world: World;
  readonly replica: Replica;
  readonly toClient: Channel;
  readonly toServer: Channel;
  /** Run when the client has gone, for whoever still waits on it. */
  readonly closeObservers = new Set<() => void>();

  constructor(
    playtest: Playtest,
    /** The server's Player. */
    readonly player: Instance,
    number: number,
  ) {
    this.world = openWorld(playtest, "client", copyForClient(player), number);
    this.toClient = new Channel(this.world, this.world, "Inbound");
    this.toServer = new Channel(this.world, player.world, "Outbound");
    this.replica = new Replica(player, this.world, this.toClient);
    this.world.localPlayer = this.world.instance(player.id);
    sendOwnChanges(this);
  }

  start(): void {
    // What the server did on PlayerAdded is there before the client's scripts start.
    this.replica.flush();
    this.toClient.receive(Number.POSITIVE_INFINITY);
    furnishClient(this.world);
    loadPlugins(this.world);
    startScripts(this.world);
  }

  close(): void {
    // What the client has already sent still arrives.
    this.toServer.receive(Number.POSITIVE_INFINITY);
    this.replica.close();
    closeWorld(this.world);
    for (const observer of this.closeObservers) observer();
  }
}
