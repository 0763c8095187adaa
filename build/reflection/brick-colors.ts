import { readFileSync } from "node:fs";
import type { BrickColorInfo } from "../../src/reflection/types.js";
import { literalFields } from "./enums.js";
import { rgbOfHex } from "./fact-values.js";
import type { Typings } from "./typings.js";

/** The typings give the names and the palette's order; our table gives the colours. */
export function readBrickColors(file: Typings, tablePath: string): Map<string, BrickColorInfo[] | number[]> {
  const fields = (name: string): ReturnType<typeof literalFields> =>
    file.interfaces().flatMap((declaration) => (declaration.id.value === name ? literalFields(declaration) : []));
  const entries = readFileSync(tablePath, "utf8").matchAll(/(\d+)(#[0-9a-f]{6})/g);
  const hexByNumber = new Map([...entries].map(([, number, hex]) => [Number(number), hex]));
  const colors = fields("BrickColorsByNumber").map(([number, name]): BrickColorInfo => {
    const hex = hexByNumber.get(number as number);
    if (hex === undefined) throw new Error(`${tablePath} lacks colour ${number}`);
    return { number: number as number, name: name as string, rgb: rgbOfHex(hex) };
  });
  return new Map<string, BrickColorInfo[] | number[]>([
    ["colors", colors],
    ["palette", fields("BrickColorsByPalette").map(([, number]) => number as number)],
  ]);
}
