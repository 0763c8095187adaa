import { StudlinkError } from "../core/errors.js";
import type { InstanceId } from "../core/values.js";
import type { FileExtras, Store } from "../dom/store.js";
import { ROOT } from "../dom/store.js";
import { LIMITS } from "./limits.js";

export interface WriteOptions {
  /** The top-level instances of the file; the store's own unless given. */
  roots?: readonly InstanceId[];
  /** What this rejects is left out, with its descendants. */
  include?: (id: InstanceId) => boolean;
  /** Where a new instance needs a value whose default is unknown, take the one that most others have. */
  useCommonest?: boolean;
  /** Leave out what the format cannot hold, instead of refusing. */
  dropUnknown?: boolean;
}

/** What goes into a file, and what could not. */
export class WritePlan {
  readonly store: Store;
  readonly options: WriteOptions;
  /** Parents first. */
  readonly ids: InstanceId[];
  /** For each id, its depth in the file from 1, or 0 when it is left out. */
  readonly depths: Int32Array;
  readonly unknownParts: FileExtras["unknownParts"];
  /** Descriptions of what the file cannot hold. */
  readonly losses = new Set<string>();
  /** Columns that some instance has no value for, with no known default. */
  readonly guesses = new Set<string>();

  /** `isWholeFile` is false for an export, which leaves the unknown parts of its source behind. */
  constructor(store: Store, options: WriteOptions, isWholeFile: boolean) {
    this.store = store;
    this.options = options;
    this.unknownParts = isWholeFile ? store.extras.unknownParts : [];
    const { roots, include } = options;
    this.ids = roots ? store.subtrees(roots, include) : store.descendants(ROOT, include);
    this.depths = new Int32Array(store.size);
    for (const id of this.ids) {
      this.depths[id] = (this.depths[store.parent(id)] ?? 0) + 1;
      if (this.depths[id] <= LIMITS.depth) continue;
      throw new StudlinkError(
        "too_large",
        `Instances are nested more than ${LIMITS.depth} deep, so the file could not be opened again.`,
      );
    }
  }

  has(id: InstanceId): boolean {
    return this.depths[id] > 0;
  }

  /** Call before anything is committed. */
  refuseUnlessAllowed(): void {
    if (this.losses.size > 0 && !this.options.dropUnknown) {
      throw new StudlinkError(
        "refused",
        `The file would lose data that Studlink cannot decode: ${summary(this.losses)}.`,
        {
          hint: "Keep the original format and those instances as they are, or go on without that data: drop_unknown (--drop-unknown).",
          details: { losses: [...this.losses] },
        },
      );
    }
    if (this.guesses.size > 0 && !this.options.useCommonest) {
      const message = `A binary file needs a value for every instance, and the default is not known for ${summary(this.guesses)}.`;
      throw new StudlinkError("refused", message, {
        hint: "Set the property on each instance of the class, save as XML, or take the commonest value: use_commonest (--use-commonest).",
        details: { properties: [...this.guesses] },
      });
    }
  }
}

function summary(items: ReadonlySet<string>): string {
  const shown = [...items].slice(0, 10).join(", ");
  return items.size > 10 ? `${shown} and ${items.size - 10} more` : shown;
}
