import type { StoredType, StoredValue } from "../core/values.js";

/** A column as a file gave it. It never changes, so copies of a store share it. */
export interface ColumnSource {
  /** Undefined when the file has no value in that row. */
  get(row: number): StoredValue | undefined;
}

/** One stored property of every instance of one class: what the file held, with changes laid over it. */
export class Column {
  readonly name: string;
  readonly type: StoredType;
  readonly source: ColumnSource | undefined;
  /** Sparse, by row. */
  edits: (StoredValue | undefined)[] = [];
  /** Whether `edits` holds a value that was assigned, and so says nothing about the default. */
  isAssigned = false;
  /** What a row without a value reads as; undefined inside when that is unknown. */
  fallback: { value: StoredValue | undefined } | undefined;

  constructor(name: string, type: StoredType, source?: ColumnSource) {
    this.name = name;
    this.type = type;
    this.source = source;
  }

  copy(): Column {
    const copy = new Column(this.name, this.type, this.source);
    copy.edits = this.edits.slice();
    copy.isAssigned = this.isAssigned;
    copy.fallback = this.fallback;
    return copy;
  }
}

/** A binary file's column of a type that we cannot split into rows. */
export interface UnknownColumn {
  readonly name: string;
  readonly typeId: number;
}
