import type { BindingIdentifier, Pattern, TsEntityName, TsFnParameter, TsType } from "@swc/core";
import type { ParameterInfo, Signature, TypeInfo } from "../../src/reflection/types.js";

/** The names that the typings declare, which tell a class from a datatype from a plain table. */
export interface TypeNames {
  classes: ReadonlySet<string>;
  datatypes: ReadonlySet<string>;
  tables: ReadonlySet<string>;
}

const KEYWORDS: Record<string, string> = {
  boolean: "boolean",
  number: "number",
  string: "string",
  object: "table",
  undefined: "nil",
  void: "nil",
};
const PRIMITIVE_REFERENCES = new Map([
  ...["Array", "ReadonlyArray", "Map", "ReadonlyMap", "Set", "Record"].map((name) => [name, "table"] as const),
  ...["ContentId", "BinaryString", "SharedString", "ProtectedString"].map((name) => [name, "string"] as const),
  ["Callback", "function"],
  ["buffer", "buffer"],
  ["thread", "thread"],
]);

export function primitive(name: string): TypeInfo {
  return { category: "primitive", name, optional: name === "any" || name === "nil" };
}

export function className(typingsName: string): string {
  return typingsName === "RBXObject" ? "Object" : typingsName;
}

function dotted(name: TsEntityName): string {
  return name.type === "Identifier" ? name.value : `${dotted(name.left)}.${name.right.value}`;
}

export function referenceName(type: TsType | undefined): string | undefined {
  return type?.type === "TsTypeReference" ? dotted(type.typeName) : undefined;
}

export function typeArgument(type: TsType | undefined): TsType | undefined {
  return type?.type === "TsTypeReference" ? type.typeParams?.params[0] : undefined;
}

/** The members of a union, or the one type, without parentheses. */
export function alternatives(type: TsType): TsType[] {
  if (type.type === "TsParenthesizedType") return alternatives(type.typeAnnotation);
  return type.type === "TsUnionType" ? type.types.flatMap(alternatives) : [type];
}

/** The Roblox type for a TypeScript one. What Roblox has no name for, such as a generic, is `any`. */
export function readType(type: TsType | undefined, names: TypeNames): TypeInfo {
  if (type === undefined) return primitive("any");
  const options = alternatives(type).map((option) => readSingleType(option, names));
  const [first = primitive("nil"), ...rest] = options.filter((option) => option.name !== "nil");
  const optional = options.some((option) => option.optional);
  if (rest.every((option) => option.name === first.name)) return { ...first, optional };
  // Roblox turns a number into the string that it wants.
  if (first.name === "string" && rest.every((option) => option.name === "number")) return { ...first, optional };
  const isInstance = [first, ...rest].every((option) => option.category === "class");
  return isInstance ? { category: "class", name: "Instance", optional } : primitive("any");
}

function readSingleType(type: TsType, names: TypeNames): TypeInfo {
  switch (type.type) {
    case "TsKeywordType":
      return primitive(KEYWORDS[type.kind] ?? "any");
    case "TsLiteralType":
      return primitive(type.literal.type === "TemplateLiteral" ? "string" : typeof type.literal.value);
    case "TsTypePredicate":
      return primitive("boolean");
    case "TsFunctionType":
      return primitive("function");
    case "TsTypeLiteral":
    case "TsArrayType":
    case "TsTupleType":
      return primitive("table");
    case "TsTypeReference": {
      const name = className(dotted(type.typeName));
      if (name === "CastsToEnum") return readType(typeArgument(type), names);
      if (name.startsWith("Enum.")) return { category: "enum", name: name.split(".")[1] as string, optional: false };
      if (PRIMITIVE_REFERENCES.has(name)) return primitive(PRIMITIVE_REFERENCES.get(name) as string);
      if (names.classes.has(name)) return { category: "class", name, optional: false };
      if (names.datatypes.has(name)) return { category: "datatype", name, optional: false };
      return primitive(names.tables.has(name) ? "table" : "any");
    }
    default:
      return primitive("any");
  }
}

export function isSelf(parameter: TsFnParameter | Pattern | undefined): boolean {
  return parameter?.type === "Identifier" && parameter.value === "this";
}

export function readSignature(
  parameters: (TsFnParameter | Pattern)[],
  returned: TsType | undefined,
  names: TypeNames,
): Signature {
  return {
    parameters: parameters.filter((parameter) => !isSelf(parameter)).map((each) => readParameter(each, names)),
    returns: readReturns(returned, names),
  };
}

function readParameter(parameter: TsFnParameter | Pattern, names: TypeNames): ParameterInfo {
  const annotation = (parameter as BindingIdentifier).typeAnnotation?.typeAnnotation;
  if (parameter.type === "RestElement") {
    const element = referenceName(annotation) === "Array" ? typeArgument(annotation) : undefined;
    const name = parameter.argument.type === "Identifier" ? parameter.argument.value : "arguments";
    return { name, type: { ...readType(element, names), optional: true }, variadic: true };
  }
  const type = readType(annotation, names);
  const optional = type.optional || ("optional" in parameter && parameter.optional);
  return {
    name: parameter.type === "Identifier" ? parameter.value : "value",
    type: { ...type, optional },
    variadic: false,
  };
}

function readReturns(returned: TsType | undefined, names: TypeNames): TypeInfo[] {
  const tuple = referenceName(returned) === "LuaTuple" ? typeArgument(returned) : undefined;
  if (tuple?.type === "TsTupleType") return tuple.elemTypes.map((element) => readType(element.ty, names));
  const type = readType(returned, names);
  return type.name === "nil" ? [] : [type];
}
