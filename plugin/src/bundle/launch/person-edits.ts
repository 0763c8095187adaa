import { host } from "../host";
import { isSameSource, lastWrittenSources, readSource } from "../runtime/sources";
import { ChangeHistoryService, studioRedoName, studioUndoName, undoState } from "../runtime/undo-steps";

/** Studio's own tools make undo steps that fire no event, and only the top one can be seen. */
const LOOK_SECONDS = 0.25;

/** Notices undo steps that are not ours, and text typed into a script. */
class PersonEdits {
  private readonly stepAtStart = studioUndoName();
  private hasSeenOne = false;

  constructor() {
    ChangeHistoryService.OnRecordingFinished.Connect(() => this.look());
    game.GetService("ScriptEditorService").TextDocumentDidChange.Connect((document) => this.noteText(document));
    task.spawn(() => {
      while (!this.look()) task.wait(LOOK_SECONDS);
    });
  }

  /** Whether there has been one. */
  look(): boolean {
    this.noteStep(studioUndoName());
    this.noteStep(studioRedoName());
    for (const { below } of undoState.done) this.noteStep(below);
    return this.hasSeenOne;
  }

  private noteStep(name: string | undefined): void {
    if (name !== undefined && name !== this.stepAtStart && name.match("^Studlink: ")[0] === undefined)
      this.hasSeenOne = true;
  }

  private noteText(document: ScriptDocument): void {
    if (document.IsCommandBar()) return;
    // The tab may have closed before the event arrived, and then nobody can say whose the text was.
    const [isReadable, isOurs] = pcall(() => {
      const target = document.GetScript();
      const written = lastWrittenSources.get(target);
      return written !== undefined && isSameSource(readSource(target), written);
    });
    if (!isReadable || !isOurs) this.hasSeenOne = true;
  }
}

/** Whether a person has edited the place since this was first asked. */
export function hasPersonEdited(): boolean {
  return host.keep("person-edits", () => new PersonEdits()).look();
}
