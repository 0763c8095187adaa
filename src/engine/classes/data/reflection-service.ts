import type { StoredType } from "../../../core/values.js";
import {
  type ClassInfo,
  classNames,
  type FunctionInfo,
  getClass,
  getMembers,
  isA,
  type MemberInfo,
  type PropertyInfo,
  type Security,
  storageOf,
  type TypeInfo,
} from "../../../reflection/index.js";
import type { Instance } from "../../instances/instance.js";
import { isAllowed } from "../../instances/security.js";
import { defineClass } from "../../registry.js";
import { Datum, type Dictionary, type Value } from "../../values.js";

const ENGINE_TYPES: Partial<Record<StoredType, string>> = {
  Bool: "bool",
  Float32: "float",
  Float64: "double",
  Int32: "int",
  Int64: "int64",
  String: "string",
  CFrame: "CoordinateFrame",
  OptionalCFrame: "OptionalCoordinateFrame",
  Rect: "Rect2D",
};
const PARAMETER_TYPES: Readonly<Record<string, string>> = { boolean: "bool", number: "double", any: "Variant" };

/** The engine has no sandboxed containers, so whatever is permitted needs no capability. */
function permit({ world }: Instance, needs: Security): Value {
  return isAllowed(world, needs) ? new Datum("SecurityCapabilities", 0) : undefined;
}

function describeType({ category, name }: TypeInfo, stored?: StoredType): Dictionary {
  if (category === "enum") return { EngineType: "Enum", ScriptType: "EnumItem", EnumType: name };
  if (category === "class") return { EngineType: "RefType", ScriptType: "Instance", InstanceType: name };
  return { EngineType: stored ? (ENGINE_TYPES[stored] ?? stored) : (PARAMETER_TYPES[name] ?? name), ScriptType: name };
}

function display({ name, deprecated }: ClassInfo | MemberInfo, filter: Dictionary, category?: string): Value {
  if (filter.ExcludeDisplay) return undefined;
  return { Category: category, DeprecationMessage: deprecated ? `${name} is deprecated.` : undefined };
}

function describeClass(self: Instance, info: ClassInfo, filter: Dictionary): Dictionary {
  const open = permit(self, "None");
  return {
    Name: info.name,
    Superclass: info.superclass,
    Subclasses: classNames().filter((name) => getClass(name)?.superclass === info.name),
    Display: display(info, filter, "General"),
    Permits: { New: info.creatable ? open : undefined, GetService: info.service ? open : undefined },
  };
}

function classes(self: Instance, names: string[], filter: Dictionary = {}): Dictionary[] {
  return names
    .filter((name) => typeof filter.IsA !== "string" || isA(name, filter.IsA))
    .flatMap((name) => getClass(name) ?? [])
    .map((info) => describeClass(self, info, filter));
}

function describeProperty(self: Instance, className: string, info: PropertyInfo): Dictionary {
  const stored = storageOf(className, info.name);
  return {
    Serialized: stored !== undefined && stored.replacedBy === undefined && info.aliasOf === undefined,
    Type: describeType(info.type, info.valueType),
    Permits: { Read: permit(self, info.security), Write: info.readOnly ? undefined : permit(self, info.writeSecurity) },
  };
}

function describeFunction(self: Instance, info: FunctionInfo): Dictionary {
  const Parameters = info.parameters.map(({ name, type }) => ({ Name: name, Type: describeType(type) }));
  if (info.kind === "event") return { Parameters, Permits: { Listen: permit(self, info.security) } };
  const [first] = info.returns;
  const ReturnType = info.returns.length === 1 ? describeType(first) : { EngineType: first ? "Tuple" : "void" };
  return { Parameters, ReturnType, CanYield: info.yields, Permits: { Call: permit(self, info.security) } };
}

function membersOfKind(kind: MemberInfo["kind"]): (self: Instance, className: string, filter?: Dictionary) => Value {
  return (self, className, filter = {}) => {
    if (getClass(className) === undefined) return undefined;
    return [...getMembers(className).values()]
      .filter((info) => info.kind === kind && isAllowed(self.world, info.security))
      .filter((info) => !filter.ExcludeInherited || info.owner === className)
      .map((info) => ({
        Name: info.name,
        Owner: info.owner,
        Display: display(info, filter, info.kind === "property" ? "Data" : undefined),
        ...(info.kind === "property" ? describeProperty(self, className, info) : describeFunction(self, info)),
      }));
  };
}

defineClass("ReflectionService", {
  methods: {
    GetClass: (self, name: string, filter?: Dictionary) => classes(self, [name], filter)[0],
    GetClasses: (self, filter?: Dictionary) => classes(self, classNames(), filter),
    GetPropertiesOfClass: membersOfKind("property"),
    GetMethodsOfClass: membersOfKind("method"),
    GetEventsOfClass: membersOfKind("event"),
  },
});
