import { LuauType, type LuauVm } from "../../luau/vm/index.js";
import { getClass, getEnum, type ParameterInfo, type TypeInfo } from "../../reflection/index.js";
import { pushValue, pushValues, Tuple, type Value } from "../values.js";
import { type Converter, converterFor } from "./converters.js";

/** Reads a class file's short form: "string", "Vector3?", "Enum.Material" or "...any". */
export function parameterOf(spelling: string): ParameterInfo {
  const name = spelling.replace(/^\.\.\.|^Enum\.|\?$/g, "");
  const variadic = spelling.startsWith("...");
  const optional = variadic || spelling.endsWith("?");
  const type: TypeInfo = { category: /^[a-z]/.test(name) ? "primitive" : "datatype", name, optional };
  if (spelling.startsWith("Enum.")) type.category = "enum";
  else if (getClass(name)) type.category = "class";
  return { name, type, variadic };
}

function reader({ type }: ParameterInfo): (vm: LuauVm, slot: number) => unknown {
  const converter: Converter = converterFor(type);
  const enumInfo = type.category === "enum" ? getEnum(type.name) : undefined;
  return (vm, slot) => {
    if (vm.isNil(slot)) {
      if (type.optional) return undefined;
      throw new Error(`Argument ${slot} missing or nil`);
    }
    const value = converter.read(vm, slot);
    if (value !== undefined) return enumInfo ? enumInfo.byValue.get(value as number)?.name : value;
    if (type.category === "class") throw new Error("Unable to cast value to Object");
    const given = vm.typeAt(slot) === LuauType.Number ? "double" : vm.typeName(slot);
    throw new Error(`Unable to cast ${given} to ${converter.expected}`);
  };
}

/** Gives a function that checks and reads a method's arguments, which follow `self`. */
export function argumentReader(parameters: readonly ParameterInfo[]): (vm: LuauVm) => unknown[] {
  const readers = parameters.map(reader);
  const rest = parameters.at(-1)?.variadic ? readers.pop() : undefined;
  return (vm) => {
    const values: unknown[] = [];
    for (let index = 0; index < readers.length; index++) values.push(readers[index](vm, index + 1));
    if (rest) for (let slot = readers.length + 1; slot < vm.top; slot++) values.push(rest(vm, slot));
    return values;
  };
}

export function resultPusher(returns: readonly TypeInfo[]): (vm: LuauVm, result: unknown) => number {
  const converter = returns.length === 1 ? converterFor(returns[0]) : undefined;
  return (vm, result) => {
    if (result instanceof Tuple) return pushValues(vm, result.values);
    if (result === undefined && returns.length === 0) return 0;
    if (result === undefined || converter === undefined) pushValue(vm, result as Value);
    else converter.push(vm, result);
    return 1;
  };
}
