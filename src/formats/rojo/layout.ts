// Decides which instances get a folder, a script file, a JSON model or a model file.
import type { InstanceId } from "../../core/values.js";
import type { Store } from "../../dom/store.js";
import { isA } from "../../reflection/index.js";
import { fileNamesFor } from "./file-names.js";
import { type JsonFields, jsonFieldsOf } from "./write-values.js";

export const SCRIPT_SUFFIXES: ReadonlyMap<string, string> = new Map([
  ["Script", ".server.luau"],
  ["LocalScript", ".client.luau"],
  ["ModuleScript", ".luau"],
]);

const MAX_JSON_INSTANCES = 30;
/** Leaves room for a file name and the project's own folder within the 260 characters that Windows allows. */
const MAX_FOLDER_PATH = 120;

/** An instance with a file or folder of its own. */
export interface Unit {
  id: InstanceId;
  /** `described`: a script or folder, whose children are units. The others hold their whole subtree. */
  form: "described" | "jsonModel" | "modelFile";
  /** Without a suffix. When it is not the instance's name, a small project gives that. */
  fileName: string;
  children: Unit[];
}

export class Layout {
  private readonly holdsScript = new Set<InstanceId>();
  private readonly fields = new Map<InstanceId, JsonFields | undefined>();

  constructor(
    private readonly store: Store,
    ids: readonly InstanceId[],
  ) {
    for (const id of ids.toReversed()) {
      if (SCRIPT_SUFFIXES.has(store.className(id))) this.holdsScript.add(id);
      if (this.holdsScript.has(id)) this.holdsScript.add(store.parent(id));
    }
  }

  fieldsOf(id: InstanceId): JsonFields | undefined {
    if (!this.fields.has(id)) {
      this.fields.set(
        id,
        jsonFieldsOf(this.store, id, SCRIPT_SUFFIXES.has(this.store.className(id)) ? ["Source"] : []),
      );
    }
    return this.fields.get(id);
  }

  /** `pathLength` is that of the folder that holds them. Services are always opened up. */
  unitsOf(siblings: readonly InstanceId[], pathLength: number, areServices = false): Unit[] {
    const fileNames = fileNamesFor(siblings.map((id) => this.store.name(id)));
    return siblings.map((id, index) => {
      const fileName = fileNames[index];
      const ownLength = pathLength + fileName.length + (fileName === this.store.name(id) ? 1 : 5);
      const isOpen =
        (areServices || this.holdsScript.has(id) || this.isPlainFolder(id)) && pathLength <= MAX_FOLDER_PATH;
      if (isOpen && this.canDescribe(id)) {
        return { id, form: "described", fileName, children: this.unitsOf(this.store.children(id), ownLength) };
      }
      return { id, form: this.fitsJsonModel(id) ? "jsonModel" : "modelFile", fileName, children: [] };
    });
  }

  private isPlainFolder(id: InstanceId): boolean {
    if (this.store.className(id) !== "Folder") return false;
    const names = this.store.children(id).map((child) => this.store.name(child));
    return fileNamesFor(names).every((fileName, index) => fileName === names[index]);
  }

  hasTextName(id: InstanceId): boolean {
    return !(this.store.own(id, "Name") instanceof Uint8Array);
  }

  private canDescribe(id: InstanceId): boolean {
    const hasTextSource = !(this.store.own(id, "Source") instanceof Uint8Array);
    return (
      hasTextSource &&
      this.fieldsOf(id) !== undefined &&
      this.store.children(id).every((child) => this.hasTextName(child))
    );
  }

  private fitsJsonModel(id: InstanceId): boolean {
    const ids = this.store.subtrees([id]);
    if (ids.length > MAX_JSON_INSTANCES || this.holdsScript.has(id)) return false;
    return (
      ids.every((each) => !isA(this.store.className(each), "BasePart")) && ids.every((each) => this.canDescribe(each))
    );
  }
}
