import { StudlinkError } from "../core/errors.js";
import { type InstanceId, NO_INSTANCE, type StoredValue } from "../core/values.js";
import type { ClassTable } from "./class-table.js";
import type { Column } from "./column.js";
import type { Store } from "./store.js";

export interface CopyOptions {
  /** What this rejects is left out, with its descendants. */
  include?: (id: InstanceId) => boolean;
}

export interface ImportOptions extends CopyOptions {
  /** Keep UniqueId and ScriptGuid, because the copy replaces its original. */
  keepIdentity?: boolean;
  /** Where a reference that leaves the imported subtrees points; nil unless given. */
  outside?: (id: InstanceId) => InstanceId;
}

/** Each original with its copy, parents first. */
export type Copies = Map<InstanceId, InstanceId>;

function holdsInstance(column: Column, value: StoredValue | undefined): value is InstanceId {
  return (column.type === "Ref" || column.type === "Content") && typeof value === "number" && value !== NO_INSTANCE;
}

function copyTree(from: Store, to: Store, ids: InstanceId[], create: (id: InstanceId) => InstanceId): Copies {
  const copies: Copies = new Map();
  for (const id of ids) {
    const copy = create(id);
    to.setParent(copy, copies.get(from.parent(id)) ?? NO_INSTANCE);
    copies.set(id, copy);
    const unknownXml = from.unknownXml.get(id);
    if (unknownXml) to.unknownXml.set(copy, unknownXml);
  }
  return copies;
}

/** A clone reads its original's row of the file, so only edits and references are copied. */
export function cloneInstances(store: Store, roots: readonly InstanceId[], { include }: CopyOptions): Copies {
  const copies = copyTree(store, store, store.subtrees(roots, include), (id) => {
    const table = store.tableOf(id);
    return store.addRow(table, table.origins[store.rowOf(id)]);
  });
  for (const [id, copy] of copies) {
    const table = store.tableOf(id);
    const row = store.rowOf(id);
    for (const column of table.columns.values()) {
      let value = column.edit(row);
      if (column.type === "Ref" || column.type === "Content") {
        const target = table.ownValue(column, row);
        if (holdsInstance(column, target)) value = copies.get(target) ?? value;
      }
      if (value !== undefined && !column.newIdentity) column.edits[store.rowOf(copy)] = value;
    }
  }
  return copies;
}

export function importInstances(from: Store, to: Store, roots: readonly InstanceId[], options: ImportOptions): Copies {
  const ids = from.subtrees(roots, options.include);
  for (const id of ids) {
    const { className, unknownColumns } = from.tableOf(id);
    if (unknownColumns.length === 0) continue;
    throw new StudlinkError(
      "unsupported",
      `${className}.${unknownColumns[0].name} is stored as a type that Studlink does not know, so it cannot be copied to another file.`,
    );
  }
  const copies = copyTree(from, to, ids, (id) => to.create(from.className(id)));
  const columnsByTable = new Map<ClassTable, [string, Column][]>();
  for (const [id, copy] of copies) {
    const table = from.tableOf(id);
    to.tableOf(copy).isService ??= table.isService;
    const columns = columnsByTable.get(table) ?? table.orderedColumns();
    columnsByTable.set(table, columns);
    for (const [name, column] of columns) {
      if (!options.keepIdentity && column.newIdentity) continue;
      let value = table.ownValue(column, from.rowOf(id));
      if (value === undefined) continue;
      if (holdsInstance(column, value)) value = copies.get(value) ?? options.outside?.(value) ?? NO_INSTANCE;
      to.write(copy, name, value, column.type);
    }
  }
  return copies;
}
