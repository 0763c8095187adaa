import { type InstanceId, NO_INSTANCE } from "../../../core/values.js";
import { type Change, type ChangeObserver, FirstChanges } from "../../instances/changes.js";
import type { Instance } from "../../instances/instance.js";
import { isCarrying } from "../../space/joints.js";
import type { World } from "../../world.js";
import type { Channel } from "./channel.js";
import { Mirror } from "./mirror.js";
import { isInCharacter, POSE } from "./ownership.js";
import { takeSnapshot } from "./snapshot.js";
import { isReplicated, readUpdate, targetOf } from "./updates.js";
import { reaches } from "./visibility.js";

/**
 * The server's end of replication to one client. It notes what changes during a frame, and at its end sends how those
 * things stand, so a client sees only the last of several writes, and a new instance with all that was set on it.
 */
export class Replica {
  readonly mirror: Mirror;
  /** How often the server has moved this player's character. Poses that the client sent before it knew are stale. */
  posesSet = 0;
  posesSeen = 0;
  readonly #server: World;
  /** The server's instances that the client has, or will have once all that was sent has arrived. */
  readonly #shown: Set<InstanceId>;
  #unsent: (() => void)[] = [];
  readonly #unsentMoves = new Map<InstanceId, { wasShown: boolean }>();
  #noted: FirstChanges = new FirstChanges();
  #fromClient: { instance: Instance; name: string } | undefined;
  readonly #observer: ChangeObserver = (change) => this.#note(change);

  constructor(
    private readonly player: Instance,
    client: World,
    private readonly channel: Channel,
  ) {
    const { store } = player.world;
    const shown = [store.root, ...store.descendants(store.root, (id) => reaches(player, id))];
    const copied = new Uint8Array(store.size);
    for (const id of shown) copied[id] = 1;
    this.#server = player.world;
    this.#shown = new Set(shown);
    this.mirror = new Mirror(this.#server, client, (id) => copied[id] === 1, shown);
    this.#server.changeObservers.push(this.#observer);
  }

  close(): void {
    const observers = this.#server.changeObservers;
    observers.splice(observers.indexOf(this.#observer), 1);
  }

  /** Runs `prepare` at the end of the frame, in order with the changes. What it returns runs in the client. */
  send(prepare: () => () => void): void {
    this.#unsent.push(() => this.channel.send(prepare()));
  }

  /** Makes a change that this client asked for, which therefore does not go back to it. */
  accept(instance: Instance, name: string, apply: () => void): void {
    this.#fromClient = { instance, name };
    apply();
    this.#fromClient = undefined;
  }

  flush(): void {
    const unsent = this.#unsent;
    if (unsent.length === 0) return;
    this.#unsent = [];
    this.#noted = new FirstChanges();
    for (const send of unsent) send();
  }

  /** Sends the instance now if the client may have it and has not got it. Says whether the client will have it. */
  show(id: InstanceId): boolean {
    if (this.#shown.has(id)) return true;
    if (!this.#isVisible(id)) return false;
    this.#sendMovesAbove(id);
    if (this.#shown.has(id)) return true;
    const { store } = this.#server;
    let top = id;
    while (!this.#shown.has(store.parent(top))) top = store.parent(top);
    const ids = store.subtrees([top], (each) => reaches(this.player, each));
    for (const each of ids) this.#shown.add(each);
    const snapshots = ids.map((each) => takeSnapshot(this.#server, each));
    this.channel.send(() => this.mirror.add(snapshots));
    return true;
  }

  #isVisible(start: InstanceId): boolean {
    const { store } = this.#server;
    let id = start;
    while (id !== NO_INSTANCE && id !== store.root && reaches(this.player, id)) id = store.parent(id);
    return id === store.root;
  }

  #note(change: Change): void {
    const { instance, kind, name, after } = change;
    const wasShown = this.#shown.has(instance.id);
    if (!wasShown && !(kind === "parent" && after !== undefined && this.#shown.has((after as Instance).id))) return;
    if (this.#fromClient?.instance === instance && this.#fromClient.name === name) return;
    if (kind === "parent") {
      this.#unsentMoves.set(instance.id, { wasShown });
      this.#unsent.push(() => this.#sendMove(instance.id));
      return;
    }
    if (isCarrying(this.#server)) return;
    if (POSE.has(name) && isInCharacter(instance, this.player)) this.#overrulePose();
    const { length } = this.#noted.list;
    if (isReplicated(instance, kind, name)) this.#noted.add(change);
    if (this.#noted.list.length > length) this.#unsent.push(() => this.#sendUpdate(change));
  }

  #overrulePose(): void {
    const count = ++this.posesSet;
    this.send(() => () => {
      this.posesSeen = count;
    });
  }

  #sendUpdate(change: Change): void {
    const update = readUpdate(change);
    const target = targetOf(update);
    if (target !== undefined) this.show(target);
    this.channel.send(() => this.mirror.update(change.instance.id, update));
  }

  /** The client's ancestors of `id` must be in their places first, or it could end up inside itself. */
  #sendMovesAbove(id: InstanceId): void {
    const { store } = this.#server;
    let above = store.parent(id);
    while (above !== NO_INSTANCE && !this.#unsentMoves.has(above)) above = store.parent(above);
    this.#sendMove(above);
  }

  #sendMove(id: InstanceId): void {
    const move = this.#unsentMoves.get(id);
    if (move === undefined) return;
    this.#unsentMoves.delete(id);
    const { store } = this.#server;
    const { mirror } = this;
    if (this.#isVisible(id)) {
      const parent = store.parent(id);
      this.#sendMovesAbove(id);
      this.show(this.#shown.has(id) ? parent : id);
      if (move.wasShown) this.channel.send(() => mirror.move(id, parent));
    } else if (move.wasShown) {
      const { isDestroyed } = this.#server.instance(id);
      for (const each of store.subtrees([id])) this.#shown.delete(each);
      this.channel.send(() => (isDestroyed ? mirror.destroy(id) : mirror.move(id, NO_INSTANCE)));
    }
  }
}
