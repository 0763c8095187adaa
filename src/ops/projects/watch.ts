import { formatError, StudlinkError } from "../../core/errors.js";
import { type Project, readProject } from "../../formats/rojo/index.js";
import { normalizedSource, readExactText } from "../../formats/rojo/text-file.js";
import type { OperationContext, Place } from "../context.js";
import { readScripts } from "../scripts/place-sources.js";
import { listCall, writeCall } from "../scripts/plugin-calls.js";
import { FileChanges } from "./file-changes.js";
import { moveOf } from "./script-moves.js";
import { type Synced, syncProject } from "./sync.js";
import type { SyncInput, SyncResult } from "./sync-project.js";
import { renderSync } from "./sync-text.js";

/** How often the place is asked whether a script has changed, and whether it is still open. */
const POLL_MS = 1000;
/** More changed files than this are quicker to compare as a whole. */
const MOST_SINGLE_FILES = 50;

/** Keeps a project and a place in step until the call is cancelled or times out. */
export class ProjectWatch {
  private readonly changes = new FileChanges();
  /** Undefined after a failure, until a whole sync has succeeded. */
  private synced: Synced | undefined;
  private scriptVersions = "";
  private lastReport = "";

  constructor(
    private readonly context: OperationContext,
    private readonly place: Place,
    private readonly input: SyncInput,
  ) {}

  async run(): Promise<SyncResult> {
    const { signal } = this.context;
    try {
      let latest = await this.syncAll(this.input);
      let syncs = 1;
      // A side that was picked for the conflicts of the start says nothing about later ones.
      const later = { ...this.input, prefer: undefined };
      while (!signal.aborted) {
        const paths = await this.changes.next(signal, POLL_MS);
        try {
          // After a failure it tries at every poll, since the mend may come in a folder that is not watched yet.
          const isDue = paths.length > 0 || this.synced === undefined || (await this.hasPlaceChanged());
          if (signal.aborted || !isDue) continue;
          if (!(await this.pushFiles(paths, later))) latest = await this.syncAll(later);
          syncs++;
        } catch (thrown) {
          if (!signal.aborted) await this.survive(StudlinkError.from(thrown));
        }
      }
      return { ...latest, added: [], changed: [], removed: [], pulled: [], syncs };
    } finally {
      this.changes.close();
    }
  }

  /** A file that is half written must not end the watch; a place that has closed must. */
  private async survive(error: StudlinkError): Promise<void> {
    if (!(await this.context.places.list()).some(({ id }) => id === this.place.label.id)) throw error;
    this.synced = undefined;
    this.report("warn", formatError(error));
  }

  private report(level: "info" | "warn", text: string): void {
    if (level === "info" || text !== this.lastReport) this.context.output(level, text);
    this.lastReport = text;
    this.context.progress(text.split("\n")[0]);
  }

  private read(): Project {
    const project = readProject(this.input.path);
    return this.changes.follow(project) ? this.read() : project;
  }

  private async syncAll(input: SyncInput): Promise<SyncResult> {
    this.synced = await syncProject(this.context, this.place, this.read(), input);
    const { result } = this.synced;
    this.report(result.conflicts.length > 0 ? "warn" : "info", renderSync(result, input));
    return result;
  }

  private async hasPlaceChanged(): Promise<boolean> {
    const pulls = (this.input.action ?? "push") !== "push";
    const { parent } = this.input;
    const { ids, versions } = await this.place.call(listCall, {
      targets: pulls ? (parent ? [parent] : undefined) : [],
    });
    const before = this.scriptVersions;
    this.scriptVersions = `${ids} ${versions}`;
    return pulls && before !== this.scriptVersions;
  }

  /** The quick way for edits to scripts that are in step. False when the whole project has to be compared. */
  private async pushFiles(paths: string[], input: SyncInput): Promise<boolean> {
    const { synced } = this;
    const scripts = paths.flatMap((path) => synced?.scriptsByFile.get(path) ?? []);
    if (synced === undefined || paths.length === 0 || paths.length > MOST_SINGLE_FILES || scripts.length < paths.length)
      return false;
    let texts: string[];
    let live: Awaited<ReturnType<typeof readScripts>>;
    try {
      texts = paths.map((path) => normalizedSource(readExactText(path)));
      live = await readScripts(
        this.place,
        scripts.map(({ address }) => address),
      );
    } catch {
      // The file or the script is gone, or its name is shared. The whole comparison will say which.
      return false;
    }
    const moves = scripts.map(({ key }, index) =>
      moveOf(texts[index], live.scripts[index].source, synced.record.entries.get(key), input),
    );
    if (moves.some((move) => move !== "push" && move !== "same")) return false;
    const pushed = [...moves.keys()].filter((index) => moves[index] === "push");
    if (pushed.length > 0) {
      const writes = pushed.map((index) => ({
        script: { id: live.scripts[index].id, version: live.scripts[index].version },
        pieces: [texts[index]],
      }));
      await this.place.call(writeCall, { session: live.session, writes });
      this.report("info", `changed ${pushed.map((index) => scripts[index].address).join(", ")}`);
    }
    for (const [index, { key }] of scripts.entries()) synced.record.noteTexts(key, texts[index]);
    await synced.record.save();
    return true;
  }
}
