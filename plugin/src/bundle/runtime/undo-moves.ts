import { fail } from "./failure";
import { isSameSource, readSource, writeSource } from "./sources";
import { ChangeHistoryService, studioRedoName, studioUndoName, type UndoStep, undoState } from "./undo-steps";

/** Undo and redo are one movement in two directions. */
export interface Direction {
  verb: "undo" | "redo";
  from: UndoStep[];
  to: UndoStep[];
  oldText: "after" | "before";
  newText: "after" | "before";
  studioTop: () => string | undefined;
  moveStudio: () => void;
  /** Studio's events for our own moves, which may come after further moves. */
  awaitedEvents: number;
}

export const UNDO: Direction = {
  verb: "undo",
  from: undoState.done,
  to: undoState.undone,
  oldText: "after",
  newText: "before",
  studioTop: studioUndoName,
  moveStudio: () => ChangeHistoryService.Undo(),
  awaitedEvents: 0,
};

export const REDO: Direction = {
  verb: "redo",
  from: undoState.undone,
  to: undoState.done,
  oldText: "before",
  newText: "after",
  studioTop: studioRedoName,
  moveStudio: () => ChangeHistoryService.Redo(),
  awaitedEvents: 0,
};

function transfer(step: UndoStep, direction: Direction): void {
  direction.from.remove(direction.from.indexOf(step));
  direction.to.push(step);
}

/** Studio's Undo may skip script text. Text that someone has edited since is left alone. */
function restoreSources(step: UndoStep, { oldText, newText }: Direction): void {
  for (const change of step.sources) {
    if (isSameSource(readSource(change.target), change[oldText])) {
      writeSource(change.target, change[oldText], change[newText]);
    }
  }
}

/** Fails if a script of the step has been edited since, as moving the step would lose that edit. */
export function checkSourcesUnedited(step: UndoStep, { verb }: Direction): void {
  for (const { target, before, after } of step.sources) {
    const current = readSource(target);
    if (isSameSource(current, before) || isSameSource(current, after)) continue;
    fail("conflict", `Cannot ${verb} ${step.label}: ${target.GetFullName()} has been edited since.`);
  }
}

/** Undoes or redoes the step on top. May yield. */
export function moveStep(step: UndoStep, direction: Direction): void {
  if (step.name !== undefined) {
    direction.awaitedEvents += 1;
    const [moved, thrown] = pcall(direction.moveStudio);
    if (!moved) {
      direction.awaitedEvents -= 1;
      throw thrown;
    }
  }
  transfer(step, direction);
  restoreSources(step, direction);
}

/** Keeps our list in step when a person undoes or redoes one of our steps, and completes it with its scripts. */
export function followStudioHistory(): RBXScriptConnection[] {
  const follow = (direction: Direction, name: string): void => {
    if (direction.awaitedEvents > 0) {
      direction.awaitedEvents -= 1;
      return;
    }
    const step = direction.from.find((candidate) => candidate.name === name);
    if (step === undefined) return;
    transfer(step, direction);
    restoreSources(step, direction);
  };
  return [
    ChangeHistoryService.OnUndo.Connect((name) => follow(UNDO, name)),
    ChangeHistoryService.OnRedo.Connect((name) => follow(REDO, name)),
  ];
}
