import { fail } from "../runtime/failure";
import { decodeAs } from "../values/decode";
import { assertWritable, type Change, propertyNamed, sortedKeys } from "./changes";
import { propertyValue } from "./fields";
import type { Problems } from "./problems";
import type { Values } from "./types";

/** A type that is a few numbers. */
interface Numeric<T> {
  /** How scripts name each number. */
  names: string[];
  parts: (value: T) => number[];
  build: (parts: number[]) => T;
}

const numerics: { [Name in keyof CheckableTypes]?: Numeric<CheckableTypes[Name]> } = {
  number: { names: [], parts: (value) => [value], build: ([value]) => value },
  Vector2: { names: ["X", "Y"], parts: ({ X, Y }) => [X, Y], build: ([x, y]) => new Vector2(x, y) },
  Vector3: { names: ["X", "Y", "Z"], parts: ({ X, Y, Z }) => [X, Y, Z], build: ([x, y, z]) => new Vector3(x, y, z) },
  NumberRange: {
    names: ["Min", "Max"],
    parts: ({ Min, Max }) => [Min, Max],
    build: ([min, max]) => new NumberRange(min, max),
  },
  UDim: {
    names: ["Scale", "Offset"],
    parts: ({ Scale, Offset }) => [Scale, Offset],
    build: ([scale, offset]) => new UDim(scale, math.round(offset)),
  },
  UDim2: {
    names: ["X.Scale", "X.Offset", "Y.Scale", "Y.Offset"],
    parts: ({ X, Y }) => [X.Scale, X.Offset, Y.Scale, Y.Offset],
    build: ([xs, xo, ys, yo]) => new UDim2(xs, math.round(xo), ys, math.round(yo)),
  },
};

export const NUMERICS = numerics as unknown as ReadonlyMap<string, Numeric<unknown>>;

/** A value for one number of a property, as in `Size.Y`. */
interface Component {
  property: string;
  name: string;
  input: unknown;
}

type Operate = (current: number, given: number) => number;

/** Whole properties, and components. */
export function splitComponents(properties: Values = {}): LuaTuple<[Values, Component[]]> {
  const whole: Values = {};
  const components: Component[] = [];
  for (const key of sortedKeys(properties)) {
    const [property, name] = key.match("^(%w+)%.(.+)$");
    if (property === undefined) whole[key] = properties[key];
    else components.push({ property: property as string, name: name as string, input: properties[key] });
  }
  return $tuple(whole, components);
}

function withComponent(value: unknown, { name, input }: Component, operate: Operate): unknown {
  const numeric = NUMERICS.get(typeOf(value));
  const names = numeric?.names ?? [];
  const index = names.findIndex((known) => known.lower() === name.lower());
  if (numeric === undefined || index === -1) {
    const hint = names.isEmpty() ? "Give the whole value." : `It has ${names.join(", ")}.`;
    return fail("bad_input", `${name} of a ${typeOf(value)} cannot be set alone`, hint);
  }
  const parts = numeric.parts(value);
  parts[index] = operate(parts[index], decodeAs({ name: "number" }, input) as number);
  return numeric.build(parts);
}

/** `changes`, and those that the components make to the instance's own values. */
export function withComponents(
  instance: Instance,
  changes: Change[],
  components: Component[],
  operate: Operate,
  problems: Problems,
): Change[] {
  if (components.isEmpty()) return changes;
  const all = [...changes];
  for (const component of components) {
    problems.check(`${component.property}.${component.name}`, () => {
      const property = propertyNamed(instance, component.property);
      const index = all.findIndex((change) => change.property?.name === property.name);
      const current = index === -1 ? propertyValue(instance, property) : all[index].value;
      const change = { name: property.name, property, value: withComponent(current, component, operate) };
      assertWritable(instance, change);
      all[index === -1 ? all.size() : index] = change;
    });
  }
  return all;
}
