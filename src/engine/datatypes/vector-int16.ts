import { mapComponents } from "../../core/math/vector.js";
import type { Vector2, Vector3 } from "../../core/values.js";
import { type Datatype, defineDatatype } from "./datatype.js";
import { components, formatNumbers, numberOrZero } from "./numbers.js";
import { vectorOperators } from "./tuple-maths.js";

function defineInt16Vector<T extends readonly number[]>(name: string, axes: string[]): Datatype<T> {
  const type: Datatype<T> = defineDatatype<T>({
    name,
    constructors: { new: (vm) => axes.map((_, slot) => numberOrZero(vm, slot)) as unknown as T },
    properties: components(...axes),
    oldSpellings: ["x", "y", "z"],
    operators: vectorOperators(() => type),
    round: (vector) => mapComponents(vector, (value) => (value << 16) >> 16),
    format: formatNumbers,
  });
  return type;
}

export const VECTOR2_INT16: Datatype<Vector2> = defineInt16Vector("Vector2int16", ["X", "Y"]);
export const VECTOR3_INT16: Datatype<Vector3> = defineInt16Vector("Vector3int16", ["X", "Y", "Z"]);
