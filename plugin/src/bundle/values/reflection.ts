import { fail } from "../runtime/failure";
import type { ValueType } from "./decode";
import { didYouMean } from "./near-names";
import { excerpt } from "./text";

const ReflectionService = game.GetService("ReflectionService");

export interface ReflectedType {
  EngineType: string;
  ScriptType?: string;
  EnumType?: string;
  InstanceType?: string;
}

export interface ReflectedMember {
  Name: string;
  Owner: string;
  Display?: { DeprecationMessage?: string };
}

interface ReflectedProperty extends ReflectedMember {
  Serialized: boolean;
  Type: ReflectedType;
  Permits?: { Read?: unknown; Write?: unknown };
}

export interface ReflectedClass {
  Name: string;
  Superclass?: string;
  Permits: { New?: unknown };
}

export interface Property {
  name: string;
  owner: string;
  type: ValueType;
  writable: boolean;
  saved: boolean;
  deprecated: boolean;
}

interface ClassProperties {
  all: Property[];
  /** By exact name and by lower-case name. */
  byName: Map<string, Property>;
}

const MOVING_HINT = 'Move or turn a model with instance_pivot, as in {"to":[0,5,0]}.';
const SCALING_HINT = "Scale a model with Model:ScaleTo in run_luau.";
/** Studio's Properties window shows such things for a model, so they are often asked for. */
const MODEL_HINTS = new Map([
  ["position", MOVING_HINT],
  ["orientation", MOVING_HINT],
  ["cframe", MOVING_HINT],
  ["pivot", MOVING_HINT],
  ["scale", SCALING_HINT],
  ["size", SCALING_HINT],
]);

const propertiesByClass = new Map<string, ClassProperties>();
let classNames: string[] | undefined;

export function isDeprecated(member: ReflectedMember): boolean {
  return member.Display?.DeprecationMessage !== undefined;
}

function propertiesOf(className: string): ClassProperties {
  const known = propertiesByClass.get(className);
  if (known !== undefined) return known;
  const reflected = ReflectionService.GetPropertiesOfClass(className) as ReflectedProperty[] | undefined;
  const all = (reflected ?? []).mapFiltered((entry): Property | undefined => {
    if (entry.Permits?.Read === undefined) return undefined;
    const { ScriptType, EngineType, EnumType, InstanceType } = entry.Type;
    // The reference does not say what script type a ContentId has.
    const typeName = EngineType === "ContentId" ? "string" : ScriptType;
    if (typeName === undefined) return undefined;
    return {
      name: entry.Name,
      owner: entry.Owner,
      type: { name: typeName, engineName: EngineType, enumName: EnumType, className: InstanceType },
      writable: entry.Permits.Write !== undefined,
      saved: entry.Serialized,
      deprecated: isDeprecated(entry),
    };
  });
  const byName = new Map<string, Property>();
  for (const property of all) {
    if (!byName.has(property.name.lower()) || !property.deprecated) byName.set(property.name.lower(), property);
  }
  // An old spelling such as `size` gives way to the property that replaced it.
  for (const property of all) if (property.name !== property.name.lower()) byName.set(property.name, property);
  const properties = { all, byName };
  propertiesByClass.set(className, properties);
  return properties;
}

export function allProperties(className: string): readonly Property[] {
  return propertiesOf(className).all;
}

/** In any letter case. */
export function classProperty(className: string, name: string): Property | undefined {
  const { byName } = propertiesOf(className);
  return byName.get(name) ?? byName.get(name.lower());
}

export function readProperty(instance: Instance, name: string): unknown {
  return (instance as unknown as Record<string, unknown>)[name];
}

/** Also finds a property that reflection hides, and then takes its type from its present value. */
export function findProperty(instance: Instance, name: string): Property | undefined {
  const reflected = classProperty(instance.ClassName, name);
  if (reflected !== undefined) return reflected;
  // Indexing alone would also find a child or a method.
  const [isProperty] = pcall(() => instance.GetPropertyChangedSignal(name as "Name"));
  const [isReadable, value] = pcall(() => isProperty && readProperty(instance, name));
  if (!isProperty || !isReadable) return undefined;
  const enumName = typeIs(value, "EnumItem") ? tostring(value.EnumType) : undefined;
  const valueType = { name: value === undefined ? "Instance" : typeOf(value), enumName };
  return { name, owner: instance.ClassName, type: valueType, writable: true, saved: true, deprecated: false };
}

export function failUnknownProperty(classes: readonly string[], name: string): never {
  const names: string[] = [];
  for (const className of classes) {
    for (const property of allProperties(className)) if (!property.deprecated) names.push(property.name);
  }
  const subject = classes.size() === 1 ? `${classes[0]} has no` : "None of these instances has a";
  const ofModel = classes[0] === "Model" ? MODEL_HINTS.get(name.lower()) : undefined;
  const hint = ofModel ?? didYouMean(name, names) ?? `instance_info {"class":"${classes[0]}"} lists its properties.`;
  return fail("bad_input", `${subject} property ${excerpt(name)} that a plugin can use`, hint);
}

export function allClassNames(): readonly string[] {
  classNames ??= (ReflectionService.GetClasses() as ReflectedClass[]).map(({ Name }) => Name);
  return classNames;
}

/** In any letter case. */
export function findClass(name: string): ReflectedClass | undefined {
  const exact = ReflectionService.GetClass(name) as ReflectedClass | undefined;
  if (exact !== undefined) return exact;
  const spelled = allClassNames().find((candidate) => candidate.lower() === name.lower());
  return spelled === undefined ? undefined : (ReflectionService.GetClass(spelled) as ReflectedClass);
}

export function failUnknownClass(name: string): never {
  return fail("bad_input", `There is no class ${excerpt(name)}`, didYouMean(name, allClassNames()));
}
