import type { StoredType, StoredValue } from "../core/values.js";
import { IDENTITY_PROPERTIES } from "./identity.js";

/** A column as a file gave it. It never changes, so copies of a store share it. */
export interface ColumnSource {
  /** An XML file can leave a property out for some instances. */
  has(row: number): boolean;
  get(row: number): StoredValue | undefined;
}

/** One stored property of every instance of one class: what the file held, with changes laid over it. */
export class Column {
  readonly name: string;
  readonly type: StoredType;
  readonly source: ColumnSource | undefined;
  /** Makes the value of a new instance, for a column that says which instance this is. */
  readonly newIdentity: (() => string) | undefined;
  /** Sparse, by row. */
  edits: (StoredValue | undefined)[] = [];
  /** Whether `edits` holds a value that was assigned, and so says nothing about the default. */
  isAssigned = false;
  /** What a row without a value reads as; undefined inside when that is unknown. */
  fallback: { value: StoredValue | undefined } | undefined;
  /** The names of the columns that hold the same property in older or newer files; found on first use. */
  twins: readonly string[] | undefined;

  constructor(name: string, type: StoredType, source?: ColumnSource) {
    this.name = name;
    this.type = type;
    this.source = source;
    const identity = IDENTITY_PROPERTIES.get(name);
    this.newIdentity = identity?.type === type ? identity.create : undefined;
  }

  edit(row: number): StoredValue | undefined {
    return row < this.edits.length ? this.edits[row] : undefined;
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
  /** The values, unpacked. */
  readonly bytes: Uint8Array;
  readonly source: ColumnSource;
}
