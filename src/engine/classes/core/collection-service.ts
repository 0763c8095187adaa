import { TAGS } from "../../../dom/tags.js";
import type { Change } from "../../instances/changes.js";
import type { Instance } from "../../instances/instance.js";
import { attached, defineClass } from "../../registry.js";
import type { World } from "../../world.js";

/** The tagged instances of a DataModel. Built on first use, and kept current from then on. */
class TagIndex {
  readonly byTag = new Map<string, Set<Instance>>();
  readonly #service: Instance;

  constructor(private readonly world: World) {
    this.#service = world.service("CollectionService");
    const { store } = world;
    for (const id of store.descendants(store.root)) {
      if (store.own(id, TAGS)) for (const tag of store.tags(id)) this.#members(tag).add(world.instance(id));
    }
    world.changeObservers.push((change) => this.#follow(change));
  }

  #members(tag: string): Set<Instance> {
    const members = this.byTag.get(tag) ?? new Set();
    this.byTag.set(tag, members);
    return members;
  }

  #follow({ instance, kind, name, before, after }: Change): void {
    const { world } = this;
    if (kind === "tag" && instance.service) this.#update(instance, name, after as boolean);
    if (kind !== "parent") return;
    const isInGame = instance.service !== undefined;
    if (isInGame === (before === world.game || (before as Instance | undefined)?.service !== undefined)) return;
    for (const id of [instance.id, ...world.store.descendants(instance.id)]) {
      for (const tag of world.store.tags(id)) this.#update(world.instance(id), tag, isInGame);
    }
  }

  #update(instance: Instance, tag: string, isMember: boolean): void {
    const members = this.#members(tag);
    if (isMember) members.add(instance);
    else members.delete(instance);
    const { size } = members;
    if (size === 0) this.byTag.delete(tag);
    this.world.afterChange(() => {
      if (isMember && size === 1) this.#service.fire("TagAdded", tag);
      this.#service.fire(`${isMember ? "Added" : "Removed"} ${tag}`, instance);
      if (size === 0) this.#service.fire("TagRemoved", tag);
    });
  }
}

const indexOf = attached((world: World) => new TagIndex(world));

function tagSignal(prefix: string): (self: Instance, tag: string) => unknown {
  return (self, tag) => {
    indexOf(self.world);
    return self.signal(`${prefix} ${tag}`);
  };
}

defineClass("CollectionService", {
  methods: {
    AddTag: (_, instance: Instance, tag: string) => instance.setTag(tag, true),
    RemoveTag: (_, instance: Instance, tag: string) => instance.setTag(tag, false),
    HasTag: (_, instance: Instance, tag: string) => instance.hasTag(tag),
    GetTags: (self, instance: Instance = self) => self.world.store.tags(instance.id),
    GetTagged: ({ world }, tag: string) => [...(indexOf(world).byTag.get(tag) ?? [])],
    GetAllTags: ({ world }) => [...indexOf(world).byTag.keys()],
    GetInstanceAddedSignal: tagSignal("Added"),
    GetInstanceRemovedSignal: tagSignal("Removed"),
  },
  parameters: { GetTags: ["Instance?"] },
  onListen: { TagAdded: ({ world }) => void indexOf(world), TagRemoved: ({ world }) => void indexOf(world) },
});
