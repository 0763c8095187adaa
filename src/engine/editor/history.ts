import { type Change, currentValue, FirstChanges, revert } from "../instances/changes.js";
import type { Instance } from "../instances/instance.js";
import { isPoseChange } from "../space/poses.js";
import type { World } from "../world.js";
import { isSessionService, isViewChange } from "./saved-content.js";

/** Studio too forgets the oldest steps. */
const MAX_STEPS = 1000;

export interface Step {
  name: string;
  changes: Change[];
}

function isInPlace(instance: Instance | undefined): boolean {
  const service = instance?.service;
  return service !== undefined && !isSessionService(service);
}

function isRecorded(change: Change): boolean {
  // Studio's Undo may leave script sources as they are, so a plugin cannot count on more.
  if (change.kind === "stored" && change.name === "Source") return false;
  if (isViewChange(change) || isPoseChange(change)) return false;
  return isInPlace(change.instance) || (change.kind === "parent" && isInPlace(change.before as Instance | undefined));
}

function wouldCycle({ instance, before }: Change): boolean {
  return (before as Instance | undefined)?.isDescendantOf(instance) ?? false;
}

/** The undo and redo stacks, with Studio's faults. */
export class History {
  isEnabled: boolean;
  readonly undoable: Step[] = [];
  readonly redoable: Step[] = [];
  /** Every edit since the last step, whether a recording was open or not. */
  #pending: FirstChanges = new FirstChanges();

  constructor(private readonly world: World) {
    this.isEnabled = world.role === "edit";
    if (!this.isEnabled) return;
    world.changeObservers.push((change) => {
      if (this.isEnabled && !world.isReverting && isRecorded(change)) this.#pending.add(change);
    });
  }

  commit(name: string): void {
    const changes = this.#takePending();
    if (changes.length === 0) return;
    this.redoable.length = 0;
    if (this.undoable.push({ name, changes }) > MAX_STEPS) this.undoable.shift();
  }

  append(name: string): void {
    const last = this.#pending.list.length > 0 ? this.undoable.pop() : undefined;
    const changes = [...(last?.changes ?? []), ...this.#takePending()];
    for (const change of changes) this.#pending.add(change);
    this.commit(last?.name ?? name);
  }

  /** Reverts edits from before the recording too, and leaves it all to be redone. */
  cancel(name: string): void {
    const changes = this.#takePending();
    if (changes.length > 0) this.redoable.splice(0, this.redoable.length, this.#revert({ name, changes }));
  }

  undo(): string {
    return this.#step(this.undoable, this.redoable, "Attempt to undo with nothing to undo");
  }

  redo(): string {
    return this.#step(this.redoable, this.undoable, "Attempt to redo with nothing to redo");
  }

  reset(): void {
    this.#takePending();
    this.undoable.length = 0;
    this.redoable.length = 0;
  }

  #takePending(): Change[] {
    const { list } = this.#pending;
    if (list.length > 0) this.#pending = new FirstChanges();
    return list.length > 0 ? list : [];
  }

  #step(from: Step[], to: Step[], whenEmpty: string): string {
    const step = from.pop();
    if (step === undefined) throw new Error(whenEmpty);
    to.push(this.#revert(step));
    return step.name;
  }

  /** Gives the step that takes it back again. */
  #revert({ name, changes }: Step): Step {
    const inverse = changes.map((change) => ({ ...change, before: currentValue(change), after: change.before }));
    this.world.isReverting = true;
    try {
      let left = changes;
      // A move may have to wait until its new parent has moved out from under it.
      for (let count = 0; count !== left.length; ) {
        count = left.length;
        left = left.filter((change) => !this.#tryRevert(change));
      }
    } finally {
      this.world.isReverting = false;
    }
    return { name, changes: inverse };
  }

  #tryRevert(change: Change): boolean {
    const { kind, instance, before } = change;
    if (kind === "parent" && wouldCycle(change)) return false;
    if (kind === "parent" && instance.isDestroyed && before !== undefined) {
      this.world.log("warn", `The Parent property of ${instance.name} is locked, so it cannot be restored`);
    } else {
      revert(change);
    }
    return true;
  }
}
