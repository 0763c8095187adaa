import { resolve } from "../addresses/resolve";
import { fail, failureOf } from "../runtime/failure";
import { decodeAs, decodeValue, type Resolver } from "../values/decode";
import { readBoolean, tagOf } from "../values/input";
import { readNumber } from "../values/numbers";
import { failUnknownProperty, findProperty, type Property } from "../values/reflection";
import { excerpt } from "../values/text";
import { propertyValue } from "./fields";
import { assertCanMove } from "./hierarchy";
import type { Problems } from "./problems";
import type { Values } from "./types";

/** A checked value for one property or attribute. */
export interface Change {
  name: string;
  value: unknown;
  /** Absent for an attribute. */
  property?: Property;
}

export interface ValueRequest {
  properties?: Values;
  attributes?: Values;
}

/** JSON objects reach Luau in no order, so where one property overwrites or bounds another, this gives one. */
const RANKS = new Map([
  ["Shape", -2],
  ["BrickColor", -1],
  ["CFrame", -1],
  ["Font", -1],
  ["MaxHealth", -1],
  ["Enabled", 1],
  ["Parent", 2],
]);

const READ_ONLY_HINTS = new Map([
  ["MeshId", "Make the part with AssetService:CreateMeshPartAsync in run_luau, or use a SpecialMesh."],
  ["ClassName", "Create a new instance and move the children into it."],
]);

let scratch: Folder | undefined;

export function sortedKeys(values: Values | undefined): string[] {
  const keys: string[] = [];
  for (const [key] of pairs(values ?? {})) keys.push(key as string);
  return keys.sort();
}

export function inOrder(changes: Change[]): Change[] {
  const repeated = changes.find((change, index) => changes.findIndex(({ name }) => name === change.name) !== index);
  if (repeated !== undefined) fail("bad_input", `${repeated.name} is given twice, in two spellings`);
  return changes.sort((a, b) => {
    const [first, second] = [RANKS.get(a.name) ?? 0, RANKS.get(b.name) ?? 0];
    return first === second ? a.name < b.name : first < second;
  });
}

export function propertyNamed(instance: Instance, name: string): Property {
  const property = findProperty(instance, name);
  if (property !== undefined) return property;
  if (name.sub(1, 1) === "$") fail("bad_input", "this is an attribute", "Put it in attributes, without the $.");
  return failUnknownProperty([instance.ClassName], name);
}

/** What depends on the instance, and not only on its class. */
export function assertWritable(instance: Instance, { property, value }: Change): void {
  if (property === undefined) return;
  // Sending back a value that was read is no change, even where the property is read-only.
  if (!property.writable && pcall(propertyValue, instance, property)[1] !== value) {
    fail(
      "bad_input",
      `${property.owner}.${property.name} is read-only for plugins`,
      READ_ONLY_HINTS.get(property.name),
    );
  }
  if (property.name !== "Parent") return;
  if (value === undefined) fail("bad_input", "null would delete the instance", "Use instance_delete.");
  assertCanMove(instance, value as Instance);
}

export function propertyChange(instance: Instance, name: string, input: unknown, resolver?: Resolver): Change {
  const property = propertyNamed(instance, name);
  return { name: property.name, property, value: decodeAs(property.type, input, resolver) };
}

function attributeValue(current: unknown, input: unknown, resolver: Resolver): unknown {
  const isPlainTable = typeIs(input, "table") && tagOf(input) === undefined;
  const name = typeOf(current);
  if (!["nil", "string", "number", "boolean"].includes(name) && (isPlainTable || typeIs(input, "string"))) {
    const enumName = typeIs(current, "EnumItem") ? tostring(current.EnumType) : undefined;
    return decodeAs({ name: name === "InstanceHandle" ? "Instance" : name, enumName }, input, resolver);
  }
  // Shells and some clients turn 5 into "5", which is not meant to change the attribute's type.
  if (name === "number" && typeIs(input, "string")) return readNumber(input) ?? input;
  if (name === "boolean" && typeIs(input, "string")) return readBoolean(input) ?? input;
  if (isPlainTable) {
    const hint = 'Name it: {"__type":"Vector3","value":[4,1,2]}. An attribute cannot hold a table.';
    fail("bad_input", `the type of ${excerpt(input)} is not known`, hint);
  }
  return decodeValue(input, resolver);
}

/** An attribute that exists lends its type to a plain value. */
export function attributeChange(
  instance: Instance,
  name: string,
  input: unknown,
  resolver: Resolver = resolve,
): Change {
  // Roblox's own rules for names and types decide, on an instance that is in no place.
  scratch ??= new Instance("Folder");
  const tryValue = (value: unknown) => pcall(() => scratch?.SetAttribute(name, value as AttributeValue));
  const [isName, nameError] = tryValue(true);
  if (!isName) fail("bad_input", failureOf(nameError).message);
  const value = attributeValue(instance.GetAttribute(name), input, resolver);
  const [isValue, valueError] = tryValue(value);
  tryValue(undefined);
  return isValue ? { name, value } : fail("bad_input", failureOf(valueError).message);
}

/** Turns one request into checked changes for many instances, doing the work once for each class. */
export class ChangePlanner {
  private readonly attributeNames: string[];
  private readonly plans = new Map<string, { changes: Change[]; guarded: Change[] }>();

  constructor(
    private readonly request: ValueRequest,
    private readonly problems: Problems,
  ) {
    this.attributeNames = sortedKeys(request.attributes);
  }

  plan(instance: Instance): Change[] {
    let key = instance.ClassName as string;
    for (const name of this.attributeNames) {
      const [ok, current] = pcall(() => instance.GetAttribute(name));
      key += ` ${ok && typeIs(current, "EnumItem") ? current.EnumType : typeOf(current)}`;
    }
    let plan = this.plans.get(key);
    if (plan === undefined) {
      const changes = this.changesFor(instance);
      plan = {
        changes,
        guarded: changes.filter(({ property }) => property?.writable === false || property?.name === "Parent"),
      };
      this.plans.set(key, plan);
    }
    for (const change of plan.guarded) this.problems.check(change.name, () => assertWritable(instance, change));
    return plan.changes;
  }

  private changesFor(instance: Instance): Change[] {
    const { properties = {}, attributes = {} } = this.request;
    const ofProperties = sortedKeys(properties).mapFiltered((name) =>
      this.problems.check(name, () => propertyChange(instance, name, properties[name])),
    );
    const ofAttributes = this.attributeNames.mapFiltered((name) =>
      this.problems.check(`$${name}`, () => attributeChange(instance, name, attributes[name])),
    );
    return [...inOrder(ofProperties), ...ofAttributes];
  }
}
