import { type InstanceId, NO_INSTANCE, type StoredValue } from "../../../core/values.js";
import type { Change } from "../../instances/changes.js";
import type { Instance } from "../../instances/instance.js";
import type { World } from "../../world.js";
import { heldUpdates, type Snapshot } from "./snapshot.js";
import { applyUpdate, targetOf, type Update } from "./updates.js";

/** The client's end of replication: which of its instances stands for which of the server's, and what arrives for them. */
export class Mirror {
  readonly #toClient = new Map<InstanceId, InstanceId>();
  readonly #toServer = new Map<InstanceId, InstanceId>();
  /** By the server's id of an instance that the client has not got: the references that will point to it. */
  readonly #awaited = new Map<InstanceId, [holder: Instance, update: Update][]>();
  /** By holder and property, the latest update that has had to wait. */
  readonly #waiting = new Map<string, Update>();
  #arriving: { instance: Instance; name: string } | undefined;

  /** The client starts from a copy of the server's store, so the instances that it could see then have the same ids in both. */
  constructor(
    private readonly server: World,
    private readonly client: World,
    private readonly wasCopied: (id: InstanceId) => boolean,
    shown: readonly InstanceId[],
  ) {
    const { store } = server;
    for (const id of shown) {
      for (const update of heldUpdates(server, id)) this.#fill(id, update);
    }
    for (const table of store.tables.values()) {
      for (const [name, column] of table.columns) {
        if (column.type !== "Ref" || name === "CurrentCamera") continue;
        table.ids.forEach((id, row) => {
          const value = wasCopied(id) ? ((table.ownValue(column, row) ?? NO_INSTANCE) as InstanceId) : NO_INSTANCE;
          if (value !== NO_INSTANCE && !wasCopied(value)) this.#fill(id, { kind: "stored", name, value, type: "Ref" });
        });
      }
    }
  }

  clientInstance(serverId: InstanceId): Instance | undefined {
    const id = this.#toClient.get(serverId) ?? (this.wasCopied(serverId) ? serverId : NO_INSTANCE);
    return this.client.optionalInstance(id);
  }

  serverInstance({ id }: Instance): Instance | undefined {
    return this.server.optionalInstance(this.#toServer.get(id) ?? (this.wasCopied(id) ? id : NO_INSTANCE));
  }

  /** Whether a change in the client is one that the server sent. */
  isEcho({ instance, name }: Change): boolean {
    return this.#arriving?.instance === instance && this.#arriving.name === name;
  }

  update(serverId: InstanceId, update: Update): void {
    const instance = this.clientInstance(serverId);
    if (instance) this.#arrive(instance, update.name, () => applyUpdate(instance, this.#resolve(instance, update)));
  }

  move(serverId: InstanceId, serverParent: InstanceId): void {
    const instance = this.clientInstance(serverId);
    const parent = serverParent === NO_INSTANCE ? undefined : this.clientInstance(serverParent);
    // What the client has destroyed stays so.
    if (instance === undefined || instance.isDestroyed) return;
    // The client may have rearranged them itself.
    if (parent?.isDescendantOf(instance)) parent.setParent(undefined);
    this.#arrive(instance, "Parent", () => instance.setParent(parent));
  }

  destroy(serverId: InstanceId): void {
    const instance = this.clientInstance(serverId);
    // What the server took out first lives on, even if word of that move is still to come.
    for (const inner of instance?.descendants() ?? []) {
      const isSpared = this.serverInstance(inner)?.isDestroyed === false;
      if (isSpared && this.serverInstance(inner.parent as Instance)?.isDestroyed) inner.setParent(undefined);
    }
    instance?.destroy();
  }

  /** A subtree, parents first. It is whole by the time that scripts see its top arrive. */
  add(snapshots: readonly Snapshot[]): void {
    const { store } = this.client;
    const [top] = snapshots;
    const returning = new Set<InstanceId>();
    for (const { id, className, origin } of snapshots) {
      if (this.clientInstance(id)?.isDestroyed === false) {
        returning.add(id);
        continue;
      }
      const made = store.addRow(store.table(className), origin);
      this.#toClient.set(id, made);
      this.#toServer.set(made, id);
    }
    if (returning.has(top.id)) this.move(top.id, NO_INSTANCE);
    if (returning.size > 0) this.#dropStrays(snapshots, returning);
    for (const { id, parent, updates } of snapshots) {
      for (const update of updates) {
        if (returning.has(id)) this.update(id, update);
        else this.#fill(id, update);
      }
      if (id === top.id) continue;
      if (returning.has(id) || returning.has(parent)) this.move(id, parent);
      else store.setParent(this.#toClient.get(id) as InstanceId, this.#toClient.get(parent) as InstanceId);
    }
    this.move(top.id, top.parent);
    for (const { id } of snapshots) this.#pointAt(id);
  }

  /** Takes out what has left a subtree while the client could not see it. */
  #dropStrays(snapshots: readonly Snapshot[], returning: ReadonlySet<InstanceId>): void {
    const ids = new Set(snapshots.map(({ id }) => id));
    for (const id of returning) {
      for (const child of this.clientInstance(id)?.children() ?? []) {
        const original = this.serverInstance(child);
        if (original && !ids.has(original.id)) child.setParent(undefined);
      }
    }
  }

  #arrive(instance: Instance, name: string, apply: () => void): void {
    this.#arriving = { instance, name };
    apply();
    this.#arriving = undefined;
  }

  /** Writes to an instance that no script has seen yet. */
  #fill(serverId: InstanceId, update: Update): void {
    const instance = this.clientInstance(serverId) as Instance;
    const { kind, name, value, type } = this.#resolve(instance, update);
    if (kind === "stored") {
      this.client.store.write(instance.id, name, value as StoredValue, type);
    } else {
      instance.heldValues ??= new Map();
      instance.heldValues.set(name, value);
    }
  }

  /** A reference to something that the client has not got is nil until that arrives. */
  #resolve(holder: Instance, update: Update): Update {
    const targetId = targetOf(update);
    if (this.#waiting.size > 0 && (update.type === "Ref" || update.kind === "held"))
      this.#waiting.delete(`${holder.id} ${update.name}`);
    if (targetId === undefined) return update;
    const target = this.clientInstance(targetId);
    if (target === undefined) {
      this.#waiting.set(`${holder.id} ${update.name}`, update);
      const awaiting = this.#awaited.get(targetId) ?? [];
      this.#awaited.set(targetId, awaiting);
      awaiting.push([holder, update]);
    }
    if (update.kind === "held") return { ...update, value: target };
    return { ...update, value: target?.id ?? (update.type === "Ref" ? NO_INSTANCE : null) };
  }

  #pointAt(serverId: InstanceId): void {
    for (const [holder, update] of this.#awaited.get(serverId) ?? []) {
      if (this.#waiting.get(`${holder.id} ${update.name}`) === update)
        applyUpdate(holder, this.#resolve(holder, update));
    }
    this.#awaited.delete(serverId);
  }
}
