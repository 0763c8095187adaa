import { fail } from "./failure";

export type StepNames = Map<string, Instance>;

// By thread, so that a call that runs beside a batch never sees its names.
const namesByThread = new WeakMap<thread, StepNames>();

/** Lets addresses that the running thread resolves start with one of these names. */
export function useStepNames(names: StepNames): void {
  namesByThread.set(coroutine.running(), names);
}

/** The instance that an earlier step of the running batch made. `name` is what follows the `$` of an address. */
export function madeByStep(name: string): Instance {
  const made = namesByThread.get(coroutine.running())?.get(name);
  if (made !== undefined) return made;
  return fail(
    "not_found",
    `No earlier batch step made an instance as "${name}".`,
    `Give the step that makes it "as": "${name}".`,
  );
}

/** Names the first outermost instance among those that were added after the first `addedBefore`. */
export function nameWhatWasMade(names: StepNames, name: string, added: Instance[], addedBefore: number): void {
  const made = added.filter((_, index) => index >= addedBefore);
  const madeSet = new Set(made);
  const outermost = made.find((instance) => !madeSet.has(instance.Parent as Instance));
  if (outermost === undefined) fail("bad_input", `The step made no instance for "${name}" to name.`);
  names.set(name, outermost);
}
