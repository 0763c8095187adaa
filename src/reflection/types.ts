import type { StoredType, StoredValue } from "../core/values.js";

/** Who may use a member: any script, plugins and the command bar, or only Roblox's own code. */
export type Security = "None" | "Plugin" | "Roblox";

export interface TypeInfo {
  /** `primitive` names are boolean, number, string, table, function, buffer, thread, nil and any. */
  category: "primitive" | "datatype" | "enum" | "class";
  /** Such as `number`, `Vector3`, `Material` (without `Enum.`) or `BasePart`. */
  name: string;
  /** Accepts or may be nil. */
  optional: boolean;
}

export interface ParameterInfo {
  name: string;
  type: TypeInfo;
  variadic: boolean;
}

export interface Signature {
  /** Without `self`. */
  parameters: ParameterInfo[];
  returns: TypeInfo[];
}

interface MemberBase {
  name: string;
  /** The class, datatype or library that declares it. */
  owner: string;
  /** For a property, what reading it takes. */
  security: Security;
  deprecated: boolean;
  /** On an old spelling such as `findFirstChild`, the member that does the work. */
  aliasOf?: string;
  /** Roblox's own, such as Hidden and NotBrowsable. */
  tags: string[];
}

export interface PropertyInfo extends MemberBase {
  kind: "property";
  type: TypeInfo;
  /** How a value is held, with the width of a number. Undefined for types that no file can hold. */
  valueType: StoredType | undefined;
  readOnly: boolean;
  writeSecurity: Security;
  notReplicated: boolean;
}

/** A `function` is called with a dot: a constructor, or a part of a library. */
export interface FunctionInfo extends MemberBase, Signature {
  kind: "method" | "event" | "callback" | "function";
  yields: boolean;
  /** Signatures beside the first. */
  overloads: Signature[];
}

export type MemberInfo = PropertyInfo | FunctionInfo;

export interface ClassInfo {
  name: string;
  /** Undefined only for `Object`, the root. */
  superclass: string | undefined;
  creatable: boolean;
  service: boolean;
  deprecated: boolean;
  tags: string[];
}

export interface EnumItemInfo {
  name: string;
  value: number;
}

export interface EnumInfo {
  name: string;
  items: EnumItemInfo[];
  /** Also holds the old names of renamed items. */
  byName: ReadonlyMap<string, EnumItemInfo>;
  byValue: ReadonlyMap<number, EnumItemInfo>;
}

/** A datatype (`CFrame`), a library (`math`), or the globals (`globals`). */
export interface LibraryInfo {
  name: string;
  /** Reached through the global: `CFrame.new`, `math.pi`. */
  statics: ReadonlyMap<string, MemberInfo>;
  /** Reached through a value: `cframe.Position`. Empty for a library. */
  members: ReadonlyMap<string, MemberInfo>;
}

export interface BrickColorInfo {
  number: number;
  name: string;
  /** Each from 0 to 255. */
  rgb: [number, number, number];
}

/** One column of a place file. */
export interface StoredProperty {
  /** Its name in a file, such as `size`. */
  storedName: string;
  /** Its name for scripts, such as `Size`; the stored name where scripts cannot see it. */
  property: string;
  /** Its type in a file, which may differ from the property's: `Color` is stored as Color3uint8. */
  type: StoredType;
  /** In the stored type. Undefined where the table does not cover the class. */
  default: StoredValue | undefined;
  /** On a column that only old files hold, the stored name that Studio writes now (`Font` gives `FontFace`). */
  replacedBy: string | undefined;
  /** The columns that give the same fact, older or newer. `CornerRadius` has four. */
  twins: string[];
  /** For an Enum column, which enum. */
  enumName: string | undefined;
}
