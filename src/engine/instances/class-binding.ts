import { NO_INSTANCE } from "../../core/values.js";
import {
  ancestryOf,
  defaultOf,
  getMember,
  type MemberInfo,
  storageOf,
  storedProperty,
} from "../../reflection/index.js";
import { type ClassDefinition, definitionsOf } from "../registry.js";
import { bindCallback, bindEvent, bindMethod, type Member } from "./members.js";
import { Property } from "./property.js";

/** Joins what reflection says of a class with what the engine defines for it, one member at a time, on first use. */
export class ClassBinding {
  readonly ancestry: ReadonlySet<string>;
  readonly #definitions: ClassDefinition[];
  readonly #members = new Map<string, Member>();
  readonly #changedWith = new Map<string, string[]>();

  constructor(readonly className: string) {
    this.ancestry = new Set(ancestryOf(className));
    this.#definitions = definitionsOf(className);
  }

  member(name: string): Member | undefined {
    let member = this.#members.get(name);
    if (member !== undefined) return member;
    const info = getMember(this.className, name);
    if (info === undefined) return undefined;
    member = (info.aliasOf === undefined ? undefined : this.member(info.aliasOf)) ?? this.#bind(info);
    this.#members.set(name, member);
    return member;
  }

  property(name: string): Property {
    const member = this.member(name);
    if (member instanceof Property) return member;
    throw new Error(`${name} is not a valid property name.`);
  }

  /** What a new instance holds, in the form that `Instance.get` gives. */
  defaultOf(property: string): unknown {
    const value = defaultOf(this.className, property);
    return value === NO_INSTANCE && this.property(property).info.valueType === "Ref" ? undefined : value;
  }

  /** The property and all that change with it. */
  changedWith(property: string): readonly string[] {
    let names = this.#changedWith.get(property);
    if (names === undefined) {
      const twins = (storageOf(this.className, property)?.twins ?? []).map(
        (storedName) => storedProperty(this.className, storedName)?.property ?? storedName,
      );
      const followers = this.#definitions
        .flatMap((definition) => Object.entries(definition.properties ?? {}))
        .flatMap(([name, { follows }]) => (follows?.includes(property) ? name : []));
      names = [...new Set([property, ...followers, ...twins])].filter((name) => getMember(this.className, name));
      this.#changedWith.set(property, names);
    }
    return names;
  }

  #bind(info: MemberInfo): Member {
    if (info.kind === "property") return new Property(this.className, info, this.#definitions);
    if (info.kind === "event") return bindEvent(info, this.#definitions);
    return info.kind === "callback" ? bindCallback(info) : bindMethod(info, this.#definitions);
  }
}

const bindings = new Map<string, ClassBinding>();

export function bindingOf(className: string): ClassBinding {
  let binding = bindings.get(className);
  if (binding === undefined) {
    binding = new ClassBinding(className);
    bindings.set(className, binding);
  }
  return binding;
}
