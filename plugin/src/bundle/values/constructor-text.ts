import { readEach } from "./input";
import { readNumber } from "./numbers";
import { trim } from "./text";

type Arguments = (number | string)[];

/** Each constructor's arguments as the plain form of its type. */
const CONSTRUCTORS = new Map<string, (args: Arguments) => unknown>([
  ["BrickColor.new", (args) => (args.size() === 1 ? args[0] : undefined)],
  ["Color3.fromHex", (args) => (args.size() === 1 ? args[0] : undefined)],
  ["Color3.fromRGB", (args) => readEach(args, (channel) => (typeIs(channel, "number") ? channel / 255 : undefined))],
  ["NumberRange.new", (args) => (args.size() === 1 ? args[0] : args)],
  ["NumberSequence.new", (args) => (args.size() === 1 ? args[0] : args)],
  ["UDim2.fromScale", (args) => (args.size() === 2 ? [args[0], 0, args[1], 0] : undefined)],
  ["UDim2.fromOffset", (args) => (args.size() === 2 ? [0, args[0], 0, args[1]] : undefined)],
]);

function readLiteral(text: defined): number | string | undefined {
  const literal = trim(text as string);
  const [, quoted] = literal.match("^([\"'])([^\\]*)%1$");
  return (quoted as string | undefined) ?? readNumber(literal);
}

/** Reads Luau such as `Vector3.new(4, 1, 2)` whose arguments are literals, as a tagged value. Nothing is run. */
export function readConstructorText(text: string): { __type: string; value: unknown } | undefined {
  const [typeName, method, inside] = text
    .gsub("^%s*rgb%(", "Color3.fromRGB(")[0]
    .match("^%s*(%u%w+)%.(%a+)%((.*)%)%s*$");
  if (typeName === undefined) return undefined;
  const args = readEach((inside as string).split(","), readLiteral);
  const toPlain = CONSTRUCTORS.get(`${typeName}.${method}`);
  const value = args && (toPlain === undefined ? (method === "new" ? args : undefined) : toPlain(args));
  return value === undefined ? undefined : { __type: typeName as string, value };
}
