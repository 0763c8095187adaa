import { messageOf } from "../../src/core/errors.js";
import { isStringType, type StoredType, ZERO_VALUES } from "../../src/core/values.js";
import type { ClassRecord, ColumnRecord, EnumRecord } from "../../src/reflection/records.js";
import type { MemberInfo, PropertyInfo, TypeInfo } from "../../src/reflection/types.js";
import type { ClassFacts, Fact } from "./fact-syntax.js";
import { readFactValue } from "./fact-values.js";
import { ANY_ARGUMENTS, valueTypeOf } from "./members.js";
import { primitive } from "./signatures.js";

const NUMBER_TYPES: readonly string[] = ["Int32", "Int64", "Float32", "Float64"];

function newColumn(name: string, type: StoredType, declared: TypeInfo): ColumnRecord {
  const enumName = declared.category === "enum" ? declared.name : undefined;
  return { storedName: name, property: name, type, enumName, successors: [], former: false };
}

/** Unless the table says otherwise, Studio saves what scripts can write and the server replicates. */
export function usualColumns(members: MemberInfo[]): ColumnRecord[] {
  return members.flatMap((member) =>
    member.kind === "property" && member.valueType && !member.readOnly && !member.notReplicated
      ? newColumn(member.name, member.valueType, member.type)
      : [],
  );
}

/** Corrects and completes the classes of the typings with the table of facts. */
export class FactApplier {
  constructor(
    private readonly classes: Map<string, ClassRecord>,
    private readonly enums: Map<string, EnumRecord>,
  ) {}

  apply(table: ClassFacts[]): void {
    for (const entry of table) this.declare(entry);
    // Superclasses first, since a default is read by the type that they give.
    const depthOf = (name: string): number => this.lineage(name).length;
    for (const { name, facts } of table.toSorted((a, b) => depthOf(a.name) - depthOf(b.name))) {
      for (const fact of facts) {
        try {
          this.applyFact(this.classes.get(name) as ClassRecord, fact);
        } catch (error) {
          throw new Error(`${fact.where}: ${name}.${fact.name}: ${messageOf(error)}`);
        }
      }
    }
  }

  private declare({ where, name, superclass, flags }: ClassFacts): void {
    if (this.classes.has(name) === (superclass !== undefined)) {
      throw new Error(`${where}: ${name} needs a superclass if, and only if, the typings lack it`);
    }
    const record = this.classes.get(name) ?? {
      info: { name, superclass, creatable: false, service: false, deprecated: false, tags: [] },
      members: [],
      columns: [],
      defaults: {},
      aliases: {},
      covered: false,
    };
    record.covered ||= !flags.includes("partial");
    for (const flag of ["creatable", "service", "deprecated"] as const) record.info[flag] ||= flags.includes(flag);
    this.classes.set(name, record);
  }

  private lineage(name: string | undefined): ClassRecord[] {
    const record = name === undefined ? undefined : this.classes.get(name);
    return record === undefined ? [] : [record, ...this.lineage(record.info.superclass)];
  }

  private applyFact(record: ClassRecord, fact: Fact): void {
    const { name, modifiers } = fact;
    if (modifiers.has("dropped")) {
      record.members = record.members.filter((member) => member.name !== name);
      record.columns = record.columns.filter((column) => column.property !== name);
      return;
    }
    if (modifiers.has("old")) {
      this.addOldName(record, fact);
      return;
    }
    if (["added", "closed", "method", "event"].some((modifier) => (modifiers as Set<string>).has(modifier))) {
      record.members = [...record.members.filter((member) => member.name !== name), this.newMember(record, fact)];
    }
    const own = record.members.find((member) => member.name === name);
    if (own !== undefined) adjustMember(own, fact);
    if (own !== undefined && own.kind !== "property") return;
    if (own !== undefined || modifiers.has("hidden")) this.adjustColumn(record, own, fact);
    if (fact.value !== undefined) this.setDefault(record, fact, fact.value);
    else if (own === undefined && !modifiers.has("hidden")) throw new Error("the class declares no such member");
  }

  /** An old spelling is a deprecated member of its own, or with `hidden` only a name in old files. */
  private addOldName(record: ClassRecord, { name, value, modifiers }: Fact): void {
    const usual = value ?? name.charAt(0).toUpperCase() + name.slice(1);
    const member = this.findMember(record, usual);
    if (member?.kind === "property" || modifiers.has("hidden")) record.aliases[name] = usual;
    if (modifiers.has("hidden")) return;
    if (member === undefined) throw new Error(`there is no member ${usual}`);
    record.members = record.members.filter((each) => each.name !== name);
    record.columns = record.columns.filter((column) => column.property !== name);
    record.members.push({ ...member, name, deprecated: true, aliasOf: usual });
  }

  private findMember(record: ClassRecord, name: string): MemberInfo | undefined {
    return this.lineage(record.info.name)
      .flatMap(({ members }) => members)
      .find((member) => member.name === name);
  }

  private newMember(record: ClassRecord, { name, modifiers, type }: Fact): MemberInfo {
    const security = modifiers.has("closed") ? "Roblox" : "None";
    const base = { name, owner: record.info.name, security, deprecated: false, tags: [] as string[] } as const;
    if (modifiers.has("method") || modifiers.has("event")) {
      const kind = modifiers.has("method") ? "method" : "event";
      return { ...base, kind, yields: modifiers.has("yielding"), ...ANY_ARGUMENTS, overloads: [] };
    }
    const { typeInfo, valueType } = this.readType(type);
    return {
      ...base,
      kind: "property",
      type: typeInfo,
      valueType,
      readOnly: false,
      writeSecurity: security,
      notReplicated: false,
    };
  }

  private readType(name: string | undefined): { typeInfo: TypeInfo; valueType: StoredType } {
    if (name === undefined) throw new Error("needs a type");
    let typeInfo: TypeInfo = { category: "datatype", name, optional: false };
    if (name.startsWith("Enum.")) typeInfo = { ...typeInfo, category: "enum", name: name.slice("Enum.".length) };
    else if (this.classes.has(name)) typeInfo = { category: "class", name, optional: true };
    else if (!(name in ZERO_VALUES)) throw new Error(`there is no type ${name}`);
    else if (NUMBER_TYPES.includes(name)) typeInfo = primitive("number");
    else if (isStringType(name as StoredType)) typeInfo = primitive("string");
    else if (name === "Bool") typeInfo = primitive("boolean");
    return { typeInfo, valueType: valueTypeOf(typeInfo, name) as StoredType };
  }

  private adjustColumn(record: ClassRecord, property: PropertyInfo | undefined, fact: Fact): void {
    const { name, modifiers, storedName, becomes } = fact;
    let column = record.columns.find((each) => each.property === name);
    if (modifiers.has("unsaved")) {
      record.columns = record.columns.filter((each) => each !== column);
      return;
    }
    const type = fact.type === undefined ? (column?.type ?? property?.valueType) : this.readType(fact.type).valueType;
    if (type === undefined) throw new Error("needs a type");
    const isSaved =
      storedName ||
      becomes ||
      (["saved", "former", "hidden", "added", "closed"] as const).some((each) => modifiers.has(each));
    if (column === undefined && isSaved) {
      column = newColumn(name, type, property?.type ?? this.readType(fact.type).typeInfo);
      record.columns.push(column);
    }
    if (column === undefined) return;
    column.type = type;
    column.storedName = storedName ?? column.storedName;
    column.successors = becomes ?? column.successors;
    column.former ||= modifiers.has("former");
  }

  private setDefault(record: ClassRecord, fact: Fact, text: string): void {
    const member = this.findMember(record, fact.name);
    const property = member?.kind === "property" ? member : undefined;
    const columns = this.lineage(record.info.name).flatMap((each) => each.columns);
    const column = columns.find((each) => each.property === fact.name);
    const type = column?.type ?? property?.valueType;
    if (type === undefined) throw new Error("there is no such property");
    const enumName = column?.enumName ?? property?.type.name ?? "";
    record.defaults[fact.name] = readFactValue(text, type, this.enums.get(enumName)?.items);
  }
}

function adjustMember(member: MemberInfo, { modifiers, type }: Fact): void {
  member.deprecated ||= modifiers.has("deprecated");
  if (modifiers.has("plugin")) member.security = "Plugin";
  if (member.kind !== "property") return;
  if (modifiers.has("plugin")) member.writeSecurity = "Plugin";
  member.readOnly ||= modifiers.has("readonly");
  if (member.type.name === "number" && type !== undefined && NUMBER_TYPES.includes(type))
    member.valueType = type as StoredType;
}
