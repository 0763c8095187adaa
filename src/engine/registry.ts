import type { LuauVm } from "../luau/vm/index.js";
import { ancestryOf } from "../reflection/index.js";
import type { Instance } from "./instances/instance.js";
import type { World } from "./world.js";

/**
 * Gets its arguments already checked against the signature that reflection gives: datatypes in their stored form, enum
 * items by name, `any` and tables as `Value`s. The result is pushed by the declared return type; `Tuple` gives several,
 * and a `Pending` or a promise yields.
 */
export type Method = (self: Instance, ...args: never[]) => unknown;

/** Reads the stack itself, from slot 1, and returns how many results it pushed. */
export type RawMethod = (self: Instance, vm: LuauVm) => number;

/** Values are in their stored form, with an `Instance` or undefined for a reference. */
export interface PropertyDefinition {
  get?(self: Instance): unknown;
  set?(self: Instance, value: never): void;
  /** Clamps a value before it is written, or throws to refuse it. */
  adjust?(self: Instance, value: never): unknown;
  /** The properties whose change is a change of this one. */
  follows?: string[];
}

/** What the engine does for a class, beyond holding the properties that files store. */
export interface ClassDefinition {
  properties?: Record<string, PropertyDefinition>;
  /** Properties that no file stores, and that only keep what is written to them. */
  held?: string[];
  methods?: Record<string, Method>;
  /** Parameter types, such as `["string", "boolean?"]`, for methods whose published typings are looser than Studio. */
  parameters?: Record<string, string[]>;
  rawMethods?: Record<string, RawMethod>;
  /** Presentation methods that are accepted and have no effect. */
  accepted?: string[];
  /** By event: runs whenever a script reaches for it, to begin work that is wasted while nobody listens. */
  onListen?: Record<string, (self: Instance) => void>;
  /** Runs once for each world, before any script. */
  start?(world: World): void;
}

const definitions = new Map<string, ClassDefinition[]>();

function methodNames({ methods, rawMethods, accepted = [] }: ClassDefinition): string[] {
  return [...Object.keys({ ...methods, ...rawMethods }), ...accepted];
}

/** Called by the files in `classes/`, as often as they like for one class. A subclass overrides its superclass. */
export function defineClass(className: string, definition: ClassDefinition): void {
  const earlier = definitions.get(className) ?? [];
  const taken = new Set(earlier.flatMap(methodNames));
  const repeated = methodNames(definition).find((name) => taken.has(name));
  if (repeated !== undefined) throw new Error(`${className}:${repeated}() is defined twice`);
  definitions.set(className, [...earlier, definition]);
}

export function allDefinitions(): ReadonlyMap<string, readonly ClassDefinition[]> {
  return definitions;
}

/** The class's own definitions first, then the inherited ones. */
export function definitionsOf(className: string): ClassDefinition[] {
  return ancestryOf(className).flatMap((name) => definitions.get(name) ?? []);
}

/** State that a class keeps beside each world, realm or instance, made on first use. */
export function attached<Owner extends object, State>(create: (owner: Owner) => State): (owner: Owner) => State {
  const states = new WeakMap<Owner, State>();
  return (owner) => {
    if (!states.has(owner)) states.set(owner, create(owner));
    return states.get(owner) as State;
  };
}

export function notSimulated(what: string): Error {
  return new Error(`${what} is not simulated by Studlink's headless engine`);
}

/** Another name for a property. */
export function sameAs(property: string): PropertyDefinition {
  return { follows: [property], get: (self) => self.get(property), set: (self, value) => self.set(property, value) };
}
