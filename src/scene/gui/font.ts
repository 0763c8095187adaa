import { readAsset } from "../../core/assets.js";
import type { Font } from "../../core/values.js";

/** Advances by code point, in line heights. */
export type Advances = Record<number, number>;

export interface FontMetrics {
  regular: Advances;
  bold: Advances;
}

/** How the one shipped font stands in for a face. */
export interface Face {
  readonly isBold: boolean;
  /** The height of a line for each unit of TextSize. */
  readonly height: number;
  /** How much wider than the shipped font the family runs. */
  readonly stretch: number;
  /** The advance of every character, in a monospaced family. */
  readonly pitch?: number;
}

const USUAL_STRETCH = 1.15;
const FAMILIES: Readonly<Record<string, Partial<Face>>> = {
  SourceSansPro: { stretch: 1 },
  LegacyArial: { stretch: 1.2, height: 1.5 },
  Arial: { stretch: 1.2 },
  Arimo: { stretch: 1.2 },
  GothamSSm: { stretch: 1.3 },
  Montserrat: { stretch: 1.3 },
  BuilderSans: { stretch: 1.1 },
  Inconsolata: { pitch: 0.5 },
  RobotoMono: { pitch: 0.46 },
  PressStart2P: { pitch: 1 },
};

const BOLD_WEIGHT = 600;
const FIRST_WIDE_CODE_POINT = 0x2600;
const WITHOUT_WIDTH = /[\p{Mn}\p{Cf}\r]/u;

let metrics: FontMetrics | undefined;

export function faceOf({ family, weight }: Font): Face {
  const name = /(\w+)\.json$/.exec(family)?.[1] ?? "";
  return { isBold: weight >= BOLD_WEIGHT, height: 1, stretch: USUAL_STRETCH, ...FAMILIES[name] };
}

/** In line heights. A character that the font lacks counts as a letter, or as a square from the symbols onwards. */
export function widthOf(text: string, { isBold, stretch, pitch }: Face): number {
  metrics ??= JSON.parse(readAsset("font-metrics.json").toString()) as FontMetrics;
  const advances = isBold ? metrics.bold : metrics.regular;
  let width = 0;
  for (const character of text) {
    const code = character.codePointAt(0) as number;
    if (code in advances) width += pitch ?? advances[code] * stretch;
    else if (!WITHOUT_WIDTH.test(character)) width += code >= FIRST_WIDE_CODE_POINT ? 0.85 : 0.45;
  }
  return width;
}
