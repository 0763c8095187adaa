import type { FunctionInfo, TypeInfo } from "../../reflection/index.js";

/** What is known, without running it, of an expression's value. */
export type Inferred =
  | InstanceValue
  /** The children or descendants of an instance, as a list or as any one of them. */
  | { kind: "list" | "any of"; node: number; deep: boolean }
  /** What a path gives that leads nowhere in the place as it is stored. */
  | { kind: "missing"; parent: number; name: string }
  | { kind: "event"; event: FunctionInfo }
  | { kind: "library" | "datatype" | "enum"; name: string }
  | { kind: "enums" }
  | { kind: "string"; value: string }
  | { kind: "number"; value: number };

export interface InstanceValue {
  kind: "instance";
  className: string;
  /** False when it may be of a subclass. */
  exact: boolean;
  node?: number;
  /** The node is a likely guess: things may be arranged otherwise at run time. */
  guessed?: boolean;
}

export function instanceOfClass(className: string, exact = false): InstanceValue {
  return { kind: "instance", className, exact };
}

export function valueOfType(type: TypeInfo | undefined): Inferred | undefined {
  if (type?.category === "class") return instanceOfClass(type.name);
  return type?.category === "datatype" ? { kind: "datatype", name: type.name } : undefined;
}

export function stringOf(value: Inferred | undefined): string | undefined {
  return value?.kind === "string" ? value.value : undefined;
}
