const scratch = buffer.create(4);
const SHORTER_FORMATS = ["%.6g", "%.7g", "%.8g"];

export function toFloat32(value: number): number {
  buffer.writef32(scratch, 0, value);
  return buffer.readf32(scratch, 0);
}

export function isFinite(value: number): boolean {
  return value - value === 0;
}

export function isWhole(value: number, bits: number): boolean {
  const limit = 2 ** (bits - 1);
  return value % 1 === 0 && value >= -limit && value < limit;
}

/** The number itself, or a word for one that JSON would change. */
export function encodeDouble(value: number): number | string {
  if (value === 0) return 1 / value < 0 ? "-0" : 0;
  if (isFinite(value)) return value;
  return value > 0 ? "inf" : value < 0 ? "-inf" : "nan";
}

/** The shortest decimal that is stored as the same 32-bit float. */
export function encodeFloat(value: number): number | string {
  if (value === 0) return 0;
  if (!isFinite(value)) return encodeDouble(value);
  if (value % 1 === 0 && math.abs(value) < 1e7) return value;
  const stored = toFloat32(value);
  for (const format of SHORTER_FORMATS) {
    const shorter = tonumber(format.format(stored)) as number;
    if (toFloat32(shorter) === stored) return shorter;
  }
  return tonumber("%.9g".format(stored)) as number;
}

export function encodeFloats(...values: number[]): (number | string)[] {
  return values.map(encodeFloat);
}

const NUMBER_WORDS = new Map<string, number>([
  ["inf", math.huge],
  ["infinity", math.huge],
  ["math.huge", math.huge],
  ["-inf", -math.huge],
  ["-infinity", -math.huge],
  ["-math.huge", -math.huge],
  ["nan", 0 / 0],
]);

export function readNumber(input: unknown): number | undefined {
  if (typeIs(input, "number")) return input;
  if (typeIs(input, "string")) return NUMBER_WORDS.get(input.lower()) ?? tonumber(input);
  return undefined;
}
