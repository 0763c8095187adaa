import { randomUUID } from "node:crypto";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import type { Signal } from "../scheduler/signal.js";
import type { Value } from "../values.js";
import type { World } from "../world.js";

const idOf = attached((_: World): string => randomUUID());

/** One end of the link between a test's DataModel and the edit one. Each plugin, by name, has its own mail. */
export class PluginLinkEnd {
  readonly instance: Instance;
  readonly targetId: string;
  /** Undefined once the test's DataModel has gone. */
  other: PluginLinkEnd | undefined;
  readonly #unread = new Map<string, Value[]>();

  constructor(
    world: World,
    target: World,
    readonly type: "Edit" | "Test",
  ) {
    this.instance = world.create("PluginConnection");
    this.targetId = idOf(target);
    endsByInstance.set(this.instance, this);
    openEndsOf(world).add(this);
  }

  signalFor(plugin: string): Signal {
    return this.instance.signal(`message to ${plugin}`);
  }

  receive(plugin: string, message: Value): void {
    const unread = this.#unread.get(plugin) ?? [];
    this.#unread.set(plugin, unread);
    unread.push(message);
    this.deliverSoon(plugin);
  }

  deliverSoon(plugin: string): void {
    const signal = this.signalFor(plugin);
    const unread = this.#unread.get(plugin) ?? [];
    this.instance.world.post(() => {
      while (unread.length > 0 && signal.hasListeners) signal.fire(unread.shift());
    });
  }

  close(): void {
    const { instance } = this;
    this.other = undefined;
    openEndsOf(instance.world).delete(this);
    instance.world.post(() => {
      instance.notify("Connected");
      for (const signal of instance.signals?.values() ?? []) signal.detachAll();
      this.#unread.clear();
    });
  }
}

const endsByInstance = new WeakMap<Instance, PluginLinkEnd>();

export const openEndsOf: (world: World) => Set<PluginLinkEnd> = attached((_: World) => new Set());

export function linkEndOf(connection: Instance): PluginLinkEnd {
  return endsByInstance.get(connection) as PluginLinkEnd;
}

export function connectToEdit(world: World): void {
  const edit = world.playtest?.edit as World;
  const near = new PluginLinkEnd(world, edit, "Edit");
  const far = new PluginLinkEnd(edit, world, "Test");
  near.other = far;
  far.other = near;
  edit.post(() => edit.service("PluginConnectionService").fire("Connected", far.instance));
}

export function disconnectFromEdit(world: World): void {
  for (const end of openEndsOf(world)) {
    end.other?.close();
    end.close();
  }
}
