import { fail, failureOf } from "../runtime/failure";
import { decodeAs, type ValueType } from "../values/decode";
import { NIL } from "../values/encode";
import { toFloat32 } from "../values/numbers";
import { classProperty } from "../values/reflection";
import { excerpt, isIdentifier, parseJson, trim } from "../values/text";
import { Field } from "./fields";

const OPERATORS = new Map([
  ["=", "="],
  ["==", "="],
  ["!=", "!="],
  ["~=", "!="],
  ["<", "<"],
  ["<=", "<="],
  [">", ">"],
  [">=", ">="],
  ["contains", "contains"],
]);
const FORM = 'Write conditions such as "Anchored = false", "Size.Y > 4", "$Team = Red" or "Text contains shop".';

function readOperand(text: string): defined {
  if (text === "null" || text === "nil") return NIL;
  return text.match("^'(.*)'$")[0] ?? (parseJson(`[${text}]`) as defined[] | undefined)?.[0] ?? text;
}

/** Most numbers in a place are 32-bit, where 0.3 is 0.30000001, and Roblox rounds colours in more than one way. */
function isStoredAs(given: unknown, actual: unknown): boolean {
  if (typeIs(given, "Color3") && typeIs(actual, "Color3")) return given.ToHex() === actual.ToHex();
  return actual === given || (typeIs(given, "number") && given % 1 !== 0 && actual === toFloat32(given));
}

/** A test such as `Size.Y > 4`. A field alone asks that it be there and not false. */
export class Condition {
  private readonly field: Field;
  private readonly operator?: string;
  private readonly operandText: string;
  /** The operand as each type that the field has turned out to have; false where it cannot be one. */
  private readonly operands = new Map<defined, { value: unknown } | false>();
  private misfit?: string;

  constructor(private readonly text: string) {
    const [field, rest] = trim(text).match("^([^%s=!~<>]+)%s*(.*)$") as LuaTuple<[string?, string?]>;
    const sign = (rest?.match("^[=!~<>]+")[0] ?? rest?.match("^%a+")[0] ?? "") as string;
    this.operator = OPERATORS.get(sign);
    this.operandText = trim(rest?.sub(sign.size() + 1) ?? "");
    if (field === undefined || (rest !== "" && (this.operator === undefined || this.operandText === ""))) {
      fail("bad_input", `${excerpt(text)} is not a condition`, FORM);
    }
    if (this.operandText.find("^[^\"']-%s[ao]n?[dr]%s.*[=<>]")[0] !== undefined) {
      fail("bad_input", `${excerpt(text)} joins two conditions`, "Give a list: every condition in it must hold.");
    }
    this.field = new Field(field);
  }

  /** The same test for `QueryDescendants`, where it has one, on instances of `className`. */
  selector(className: string | undefined): string | undefined {
    const { attribute, text } = this.field;
    if (attribute !== undefined)
      return this.operator === undefined && isIdentifier(attribute) ? `[$${attribute}]` : undefined;
    const property = className === undefined ? undefined : classProperty(className, text);
    const isFlag = this.operator === "=" && (this.operandText === "true" || this.operandText === "false");
    return isFlag && property?.type.name === "boolean" ? `[${property.name} = ${this.operandText}]` : undefined;
  }

  holds(instance: Instance): boolean {
    const [found, actual] = this.field.read(instance);
    const { operator, operandText } = this;
    const isAttribute = this.field.attribute !== undefined;
    if (operator === undefined) return actual !== undefined && (isAttribute || actual !== false);
    if (!found && !isAttribute) return false;
    if (operator === "contains") {
      const needle = tostring(readOperand(operandText));
      if (typeIs(actual, "table")) return (actual as string[]).includes(needle);
      return found && tostring(actual).lower().find(needle.lower(), 1, true)[0] !== undefined;
    }
    const wantsNil = operandText === "null" || operandText === "nil";
    if (wantsNil || actual === undefined) return operator === (wantsNil === (actual === undefined) ? "=" : "!=");

    const operand = this.operandLike(actual);
    if (operand === false) return false;
    const { value } = operand;
    const isEqual = isStoredAs(value, actual);
    if (operator === "=" || operator === "!=") return isEqual === (operator === "=");
    if (isEqual) return operator.size() === 2;
    return operator.sub(1, 1) === "<" ? (actual as number) < (value as number) : (actual as number) > (value as number);
  }

  /** Fails if the condition could not have matched anything that it was tried on. */
  assertMeaningful(): void {
    this.field.assertKnown();
    for (const [, operand] of this.operands) if (operand !== false) return;
    if (this.misfit !== undefined) fail("bad_input", `${excerpt(this.text)}: ${this.misfit}`);
  }

  private operandLike(actual: unknown): { value: unknown } | false {
    const enumType = typeIs(actual, "EnumItem") ? actual.EnumType : undefined;
    const name = typeOf(actual);
    let operand = this.operands.get(enumType ?? name);
    if (operand !== undefined) return operand;
    const valueType: ValueType = { name, enumName: enumType && tostring(enumType) };
    const given = readOperand(this.operandText);
    const [ok, value] = pcall(() => {
      if (this.operator?.find("[<>]")[0] !== undefined && name !== "number" && name !== "string") {
        fail("bad_input", `a ${name} has no order; compare one of its numbers, as in Size.Y`);
      }
      return name === "string" && !typeIs(given, "string") ? this.operandText : decodeAs(valueType, given);
    });
    if (!ok) {
      const { message, hint } = failureOf(value);
      this.misfit = hint === undefined ? message : `${message}. ${hint}`;
    }
    operand = ok && { value };
    this.operands.set(enumType ?? name, operand);
    return operand;
  }
}
