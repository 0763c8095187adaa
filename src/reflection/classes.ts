import { byName, classRecords } from "./records.js";
import type { ClassInfo, MemberInfo, PropertyInfo } from "./types.js";

const NO_MEMBERS: ReadonlyMap<string, MemberInfo> = new Map();

export function classNames(): string[] {
  return classRecords.keys();
}

export function getClass(name: string): ClassInfo | undefined {
  return classRecords.get(name)?.info;
}

export function isService(className: string): boolean {
  return getClass(className)?.service ?? false;
}

const knownAncestry: (className: string) => readonly string[] | undefined = byName((className) => {
  const info = getClass(className);
  return info && [className, ...(info.superclass === undefined ? [] : ancestryOf(info.superclass))];
});

/** The class, then its superclasses. A class that we do not know, from a newer file, is a plain Instance. */
export function ancestryOf(className: string): readonly string[] {
  return knownAncestry(className) ?? [className, "Instance", "Object"];
}

export function isA(className: string, base: string): boolean {
  return className === base || ancestryOf(className).includes(base);
}

const knownMembers: (className: string) => ReadonlyMap<string, MemberInfo> | undefined = byName((className) => {
  const record = classRecords.get(className);
  if (record === undefined) return undefined;
  const { superclass } = record.info;
  const members = new Map(superclass === undefined ? NO_MEMBERS : getMembers(superclass));
  for (const member of record.members) members.set(member.name, member);
  return members;
});

/** Own and inherited members, with those closed to plugins and the deprecated ones. */
export function getMembers(className: string): ReadonlyMap<string, MemberInfo> {
  return knownMembers(className) ?? knownMembers("Instance") ?? NO_MEMBERS;
}

export function getMember(className: string, name: string): MemberInfo | undefined {
  return getMembers(className).get(name);
}

export function getProperty(className: string, name: string): PropertyInfo | undefined {
  const member = getMember(className, name);
  return member?.kind === "property" ? member : undefined;
}
