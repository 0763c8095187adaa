import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { decodeAs } from "../values/decode";
import { readNumber } from "../values/numbers";
import { changeAll, type SetRequest } from "./apply";
import { assertWritable, type Change, inOrder, propertyNamed, sortedKeys } from "./changes";
import { NUMERICS, splitComponents, withComponents } from "./components";
import { propertyValue } from "./fields";
import type { Affected } from "./types";

type Action = "add" | "multiply";

function combine(action: Action, current: unknown, input: unknown): unknown {
  const name = typeOf(current);
  if (typeIs(current, "CFrame") && action === "add")
    return current.add(decodeAs({ name: "Vector3" }, input) as Vector3);
  const numeric = NUMERICS.get(name) ?? fail("bad_input", `cannot ${action === "add" ? "add to" : action} a ${name}`);
  const factor = action === "multiply" ? readNumber(input) : undefined;
  const operand = factor === undefined ? numeric.parts(decodeAs({ name }, input)) : [];
  return numeric.build(
    numeric
      .parts(current)
      .map((part, index) => (action === "add" ? part + operand[index] : part * (factor ?? operand[index]))),
  );
}

/** Adds to or multiplies each instance's own values. Every result is worked out before any is written. */
export function combineAll(action: Action, instances: Instance[], request: SetRequest, call: Call): Affected {
  const { attributes = {} } = request;
  const [properties, components] = splitComponents(request.properties);
  const operate = (current: number, given: number): number => (action === "add" ? current + given : current * given);
  const [propertyNames, attributeNames] = [sortedKeys(properties), sortedKeys(attributes)];

  function ofProperty(instance: Instance, name: string): Change {
    const property = propertyNamed(instance, name);
    const exact = combine(action, propertyValue(instance, property), properties[name]);
    const isInteger = property.type.engineName === "int" || property.type.engineName === "int64";
    const value = isInteger ? decodeAs(property.type, math.round(exact as number)) : exact;
    const change = { name: property.name, property, value };
    assertWritable(instance, change);
    return change;
  }

  function ofAttribute(instance: Instance, name: string): Change {
    const current = instance.GetAttribute(name);
    if (current === undefined) fail("bad_input", "some instances lack it", `Add the filter "attribute":"${name}".`);
    return { name, value: combine(action, current, attributes[name]) };
  }

  return changeAll(instances, request, call, (problems) => (instance) => [
    ...withComponents(
      instance,
      inOrder(propertyNames.mapFiltered((name) => problems.check(name, () => ofProperty(instance, name)))),
      components,
      operate,
      problems,
    ),
    ...attributeNames.mapFiltered((name) => problems.check(`$${name}`, () => ofAttribute(instance, name))),
  ]);
}
