import type { TsType, TsTypeElement } from "@swc/core";
import { type StoredType, ZERO_VALUES } from "../../src/core/values.js";
import type {
  FunctionInfo,
  MemberInfo,
  PropertyInfo,
  Security,
  Signature,
  TypeInfo,
} from "../../src/reflection/types.js";
import {
  alternatives,
  isSelf,
  readSignature,
  readType,
  referenceName,
  type TypeNames,
  typeArgument,
} from "./signatures.js";
import type { Doc, Summaries, Typings } from "./typings.js";

export const ANY_ARGUMENTS: Signature = {
  parameters: [{ name: "arguments", type: { category: "primitive", name: "any", optional: true }, variadic: true }],
  returns: [],
};

const PRIMITIVE_VALUE_TYPES: Record<string, StoredType> = { boolean: "Bool", number: "Float32", string: "String" };

export function valueTypeOf(type: TypeInfo, declaredName: string = type.name): StoredType | undefined {
  if (type.category === "enum") return "Enum";
  if (type.category === "class") return "Ref";
  return declaredName in ZERO_VALUES ? (declaredName as StoredType) : PRIMITIVE_VALUE_TYPES[type.name];
}

/** Gathers the members of one class, datatype or library, which several declarations may share. */
export class MemberList {
  readonly members = new Map<string, MemberInfo>();

  constructor(
    private readonly owner: string,
    private readonly names: TypeNames,
    private readonly summaries: Summaries,
  ) {}

  /** `callable` is what a function that takes no `self` is here: a class's callback or a library's function. */
  addElement(element: TsTypeElement, file: Typings, security: Security, callable: "callback" | "function"): void {
    const doc = file.docOf(element);
    if (element.type === "TsConstructSignatureDeclaration") {
      const signature = readSignature(element.params, element.typeAnnotation?.typeAnnotation, this.names);
      this.addFunction("new", "function", signature, security, doc);
    }
    if (!("key" in element) || (element.key.type !== "Identifier" && element.key.type !== "StringLiteral")) return;
    const name = element.key.value;
    if (name.startsWith("_nominal")) return;
    if (element.type === "TsSetterSignature") {
      const property = this.members.get(name);
      if (property?.kind === "property") property.writeSecurity = security;
      return;
    }
    const type = (element.type === "TsMethodSignature" ? element.typeAnn : element.typeAnnotation)?.typeAnnotation;
    if (element.type === "TsMethodSignature") {
      const isMethod = callable === "callback" || isSelf(element.params[0]);
      const signature = readSignature(element.params, type, this.names);
      this.addFunction(name, isMethod ? "method" : "function", signature, security, doc);
    } else if (element.type === "TsGetterSignature") {
      this.addProperty(name, type, security, doc).writeSecurity = "Roblox";
    } else {
      this.addField(name, type, element.readonly, security, doc, callable);
    }
  }

  addFunction(name: string, kind: FunctionInfo["kind"], signature: Signature, security: Security, doc: Doc): void {
    this.summaries.add(this.owner, name, doc);
    const known = this.members.get(name);
    if (known !== undefined && known.kind !== "property") {
      known.overloads.push(signature);
      return;
    }
    const { tags, deprecated } = doc;
    const yields = tags.includes("Yields") || tags.includes("CanYield");
    this.members.set(name, {
      kind,
      name,
      owner: this.owner,
      security,
      deprecated,
      tags,
      yields,
      ...signature,
      overloads: [],
    });
  }

  addProperty(name: string, declared: TsType | undefined, security: Security, doc: Doc): PropertyInfo {
    this.summaries.add(this.owner, name, doc);
    const type = readType(declared, this.names);
    const property: PropertyInfo = {
      kind: "property",
      name,
      owner: this.owner,
      security,
      deprecated: doc.deprecated,
      tags: doc.tags,
      type,
      valueType: valueTypeOf(type, declared && referenceName(alternatives(declared)[0])),
      readOnly: false,
      writeSecurity: security,
      notReplicated: doc.tags.includes("NotReplicated"),
    };
    this.members.set(name, property);
    return property;
  }

  /** The typings write events, callbacks and properties alike, as fields. */
  private addField(
    name: string,
    type: TsType | undefined,
    readOnly: boolean,
    security: Security,
    doc: Doc,
    callable: "callback" | "function",
  ): void {
    const first = type && alternatives(type)[0];
    const reference = referenceName(first);
    const isEvent = reference === "RBXScriptSignal";
    const shape = isEvent ? typeArgument(first) : first;
    if (shape?.type === "TsFunctionType") {
      const signature = readSignature(shape.params, shape.typeAnnotation.typeAnnotation, this.names);
      this.addFunction(name, isEvent ? "event" : callable, signature, security, doc);
    } else if (isEvent) {
      this.addFunction(name, "event", shape ? ANY_ARGUMENTS : { parameters: [], returns: [] }, security, doc);
    } else if (callable === "callback" && (reference === "T" || reference === "Callback")) {
      this.addFunction(name, "callback", ANY_ARGUMENTS, security, doc);
    } else {
      this.addProperty(name, type, security, doc).readOnly = readOnly;
    }
  }
}
