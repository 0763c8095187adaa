import type { StoredType } from "../../core/values.js";

/** Types whose element is not named after them. */
const RENAMED: Partial<Record<StoredType, string>> = {
  String: "string",
  ContentId: "Content",
  Bytecode: "BinaryString",
  Bool: "bool",
  Int32: "int",
  Int64: "int64",
  Float32: "float",
  Float64: "double",
  Enum: "token",
  BrickColor: "int",
  Rect: "Rect2D",
  CFrame: "CoordinateFrame",
  OptionalCFrame: "OptionalCoordinateFrame",
};

export function tagOfType(type: StoredType): string {
  return RENAMED[type] ?? type;
}

/** The child elements of values that have parts. */
export const FIELDS = {
  Vector2: ["X", "Y"],
  Vector3: ["X", "Y", "Z"],
  Color3: ["R", "G", "B"],
  UDim: ["S", "O"],
  UDim2: ["XS", "XO", "YS", "YO"],
  Ray: ["origin", "direction"],
  Rect: ["min", "max"],
  CFrame: ["X", "Y", "Z", "R00", "R01", "R02", "R10", "R11", "R12", "R20", "R21", "R22"],
  PhysicalProperties: ["Density", "Friction", "Elasticity", "FrictionWeight", "ElasticityWeight", "AcousticAbsorption"],
} as const;

/** By the value of Enum.FontStyle. */
export const FONT_STYLES: readonly string[] = ["Normal", "Italic"];
