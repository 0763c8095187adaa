import {
  type InstanceId,
  NO_INSTANCE,
  type StoredString,
  type StoredType,
  type StoredValue,
  valuesEqual,
  ZERO_VALUES,
} from "../../core/values.js";
import type { ClassTable } from "../../dom/class-table.js";
import type { ColumnSource } from "../../dom/column.js";
import { convertValue } from "../../dom/convert.js";
import { type FileExtras, Store } from "../../dom/store.js";
import { storedProperty } from "../../reflection/index.js";
import { checkLimit, corrupt } from "../limits.js";
import { elementToXml, findChild, type XmlElement } from "./element.js";
import { base64, readValue } from "./read-values.js";
import { tagOfType } from "./tags.js";
import { nameOfByteText } from "./text.js";

const STORED_TYPES = Object.keys(ZERO_VALUES) as StoredType[];
/** Other tools name elements after the type itself. Of the types that share a tag, the first is meant. */
const TYPES_BY_TAG = new Map<string, StoredType>([
  ...STORED_TYPES.toReversed().map((type): [string, StoredType] => [tagOfType(type), type]),
  ...STORED_TYPES.map((type): [string, StoredType] => [type, type]),
]);

class ListSource implements ColumnSource {
  readonly type: StoredType;
  readonly values: (StoredValue | undefined)[] = [];

  constructor(type: StoredType) {
    this.type = type;
  }

  has(row: number): boolean {
    return this.values[row] !== undefined;
  }

  get(row: number): StoredValue | undefined {
    return this.values[row];
  }
}

/** A value that names an instance or a shared string, which may come later in the file. */
interface Link {
  source: ListSource;
  row: number;
  key: string;
}

/** Builds a store from the items and properties that the parser finds. */
export class XmlLoader {
  private readonly store = new Store();
  /** By the undecoded name, to spare decoding it for every instance. */
  private readonly sources = new Map<ClassTable, Map<string, ListSource>>();
  private columnCount = 0;
  private readonly idsByReferent = new Map<string, InstanceId>();
  private readonly referents: string[] = [];
  private readonly sharedStrings = new Map<string, StoredString>();
  private readonly instanceLinks: Link[] = [];
  private readonly stringLinks: Link[] = [];
  private readonly metadata = new Map<string, string>();
  private readonly unknownParts: FileExtras["unknownParts"][number][] = [];

  addItem(attributes: Record<string, string>, parent: InstanceId): InstanceId {
    if (!attributes.class) throw corrupt("an <Item> has no class");
    checkLimit("instances", this.store.size, "the number of instances");
    const table = this.store.table(nameOfByteText(attributes.class));
    if (table.loadedRows === 0) this.countColumn();
    const id = this.store.addRow(table, table.loadedRows++);
    this.store.setParent(id, parent);
    const referent = nameOfByteText(attributes.referent ?? "null");
    if (referent !== "null" && !this.idsByReferent.has(referent)) {
      this.idsByReferent.set(referent, id);
      this.referents[id] = referent;
    }
    return id;
  }

  addProperty(id: InstanceId, element: XmlElement): void {
    const { name } = element.attributes;
    if (name === undefined) throw corrupt(`a <${element.tag}> property has no name`);
    // Studio once wrote empty fonts, and reads them as absent.
    if (element.tag === "Font" && element.children.length === 0) return;
    const table = this.store.tableOf(id);
    let sources = this.sources.get(table);
    if (sources === undefined) {
      sources = new Map();
      this.sources.set(table, sources);
    }
    let source = sources.get(name);
    const type = typeOf(element, table.className, source?.type);
    if (type !== undefined && source === undefined) {
      this.countColumn();
      source = new ListSource(type);
      sources.set(name, source);
      table.addColumn(nameOfByteText(name), type, source);
    }
    if (type === undefined || source === undefined || !this.addValue(source, this.store.rowOf(id), type, element)) {
      const unknown = { name: nameOfByteText(name), xml: elementToXml(element) };
      const others = this.store.unknownXml.get(id) ?? [];
      checkLimit("unknownElements", others.length, "the number of unknown properties of one instance");
      this.store.unknownXml.set(id, [...others, unknown]);
    }
  }

  /** A child of <roblox> that is not an item, or of <SharedStrings>. */
  addExtra(element: XmlElement): void {
    const { tag, attributes, text } = element;
    if (tag === "SharedString") this.sharedStrings.set(attributes.md5, base64(element));
    else if (tag === "Meta") this.metadata.set(nameOfByteText(attributes.name ?? ""), nameOfByteText(text));
    else if (tag !== "External")
      this.unknownParts.push({ format: "xml", name: tag, bytes: Buffer.from(elementToXml(element)) });
  }

  finish(): Store {
    for (const { source, row, key } of this.instanceLinks)
      source.values[row] = this.idsByReferent.get(key) ?? NO_INSTANCE;
    for (const { source, row, key } of this.stringLinks) {
      source.values[row] = this.sharedStrings.get(key);
      if (source.values[row] === undefined)
        throw corrupt(`the shared string ${JSON.stringify(key.slice(0, 40))} is not defined`);
    }
    const { metadata, unknownParts, referents } = this;
    this.store.extras = { metadata, sharedStrings: [], unknownParts, xmlReferents: referents };
    return this.store;
  }

  /** False when the column, whose type an earlier instance gave, cannot hold the value. */
  private addValue(source: ListSource, row: number, type: StoredType, element: XmlElement): boolean {
    const object = type === "Content" ? findChild(element, "Ref") : undefined;
    if (type === "Ref" || object) {
      if (source.type !== type) return false;
      const key = (object ?? element).text.trim();
      source.values[row] = NO_INSTANCE;
      if (key !== "null") this.instanceLinks.push({ source, row, key: nameOfByteText(key) });
      return true;
    }
    if (type === "SharedString" || type === "NetAssetRef") {
      if (convertValue("", type, source.type) === undefined) return false;
      source.values[row] = "";
      const key = element.text.trim();
      if (key !== "") this.stringLinks.push({ source, row, key: nameOfByteText(key) });
      return true;
    }
    const value = convertValue(readValue(type, element), type, source.type);
    // Neighbours are often equal, and then share one object.
    const previous = row > 0 ? source.values[row - 1] : undefined;
    source.values[row] = valuesEqual(previous, value) && typeof value !== "number" ? previous : value;
    return value !== undefined;
  }

  private countColumn(): void {
    checkLimit("columns", ++this.columnCount, "the number of classes and properties");
  }
}

/** Two tags each stand for two types: `int` may be a BrickColor, and `Content` a ContentId. */
function typeOf(element: XmlElement, className: string, columnType: StoredType | undefined): StoredType | undefined {
  const type = TYPES_BY_TAG.get(element.tag);
  if (type !== "Int32" && type !== "Content" && type !== "ContentId") return type;
  const { name } = element.attributes;
  const expected = columnType ?? storedProperty(className, name)?.type;
  if (type === "Int32") return expected === "BrickColor" || expected === "Int64" ? expected : type;
  const inner = element.children[0]?.tag ?? "null";
  if (inner === "uri" || inner === "Ref") return "Content";
  if (inner === "url") return "ContentId";
  if (inner !== "null") return undefined;
  const isContent = expected === undefined ? type === "Content" && name.endsWith("Content") : expected === "Content";
  return isContent && element.text.trim() === "" ? "Content" : "ContentId";
}
