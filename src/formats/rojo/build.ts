import { type InstanceId, type StoredString, textOfString } from "../../core/values.js";
import { ROOT, Store } from "../../dom/store.js";
import { isA, storedProperty } from "../../reflection/index.js";
import { checkLimit, within } from "../limits.js";
import type { Blueprint, Origin } from "./blueprint.js";
import { EXACT_SOURCE_ATTRIBUTE, EXPORTED_ID_PREFIX, ID_ATTRIBUTE, TARGET_PREFIX } from "./markers.js";
import { fileError, normalizedSource } from "./text-file.js";
import { viewOf } from "./views.js";

/** Turns blueprints into the instances of a store. */
export class Builder {
  readonly store = new Store();
  readonly origins = new Map<InstanceId, Origin>();
  private readonly byId = new Map<string, InstanceId>();

  build(root: Blueprint): void {
    if (root.className === "DataModel") {
      this.origins.set(ROOT, root.origin);
      for (const child of root.children) this.add(child, ROOT);
    } else {
      this.add(root, ROOT);
    }
    this.resolveReferences();
  }

  private add(blueprint: Blueprint, parent: InstanceId): void {
    const { store } = this;
    const { origin } = blueprint;
    const id = within(origin.files[0] ?? blueprint.name, () => this.create(blueprint));
    store.setParent(id, parent);
    this.origins.set(id, origin);
    if (blueprint.id !== undefined) this.register(blueprint.id, id);
    for (const child of blueprint.children) this.add(child, id);
  }

  private create({ className, name, properties, attributes, model, origin }: Blueprint): InstanceId {
    const { store } = this;
    const id = model === undefined ? store.create(className) : this.importModel(model, origin.files[0]);
    checkLimit("instances", store.size, "the number of instances");
    store.setName(id, name);
    // Without this, Studio would move the pivot of a model that says nothing of it.
    if (model === undefined && isA(className, "Model")) store.set(id, "NeedsPivotMigration", false);
    const stored = [...properties].filter(([name]) => viewOf(className, name) === undefined);
    for (const [storedName, { type, value }] of stored) store.set(id, storedName, value, type);
    // Setting a property changes its older or newer twin, which may have been given as well.
    for (const [storedName, { type, value }] of stored) store.write(id, storedName, value, type);
    for (const [name, { value }] of properties) {
      const view = viewOf(className, name);
      if (view) store.set(id, view.stored, view.apply(value as never, store.get(id, view.stored) as never));
    }
    if (origin.sourceFile !== undefined && !attributes.delete(EXACT_SOURCE_ATTRIBUTE)) {
      store.set(id, "Source", normalizedSource(textOfString(store.get(id, "Source") as StoredString)), "String");
    }
    for (const [attributeName, attribute] of attributes) store.setAttribute(id, attributeName, attribute);
    return id;
  }

  private importModel({ store, root }: NonNullable<Blueprint["model"]>, file: string): InstanceId {
    const copies = this.store.import(store, [root]);
    const origin: Origin = { files: [file], ignoreUnknown: false };
    for (const copy of copies.values()) this.origins.set(copy, origin);
    return copies.get(root) as InstanceId;
  }

  private register(name: string, id: InstanceId): void {
    const other = this.byId.get(name) ?? id;
    if (other !== id)
      throw fileError(
        this.fileOf(id),
        undefined,
        `the id ${JSON.stringify(name)} is also used in ${this.fileOf(other)}`,
      );
    this.byId.set(name, id);
  }

  private fileOf(id: InstanceId): string {
    return this.origins.get(id)?.files.at(-1) ?? this.store.name(id);
  }

  private resolveReferences(): void {
    const { store } = this;
    const references: [id: InstanceId, property: string, target: string][] = [];
    for (const id of store.descendants(ROOT)) {
      for (const [name, { type, value }] of store.attributes(id)) {
        if (type !== "String" || (name !== ID_ATTRIBUTE && !name.startsWith(TARGET_PREFIX))) continue;
        const text = textOfString(value);
        // Copies made in Studio share their original's attribute, so here the first wins.
        if (name !== ID_ATTRIBUTE) references.push([id, name.slice(TARGET_PREFIX.length), text]);
        else if (!this.byId.has(text)) this.byId.set(text, id);
        if (text.startsWith(EXPORTED_ID_PREFIX)) store.setAttribute(id, name, undefined);
      }
    }
    for (const [id, property, name] of references) {
      const target = this.byId.get(name);
      const column = storedProperty(store.className(id), property);
      if (target === undefined) continue;
      within(this.fileOf(id), () =>
        store.set(id, column?.storedName ?? property, target, column?.type === "Content" ? "Content" : "Ref"),
      );
    }
  }
}
