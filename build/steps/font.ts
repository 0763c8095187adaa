import { readFileSync } from "node:fs";
import opentype from "opentype.js";
import type { Advances, FontMetrics } from "../../src/scene/gui/font.js";
import { type BuildStep, writeOutput } from "../step.js";

const OUTPUT = "dist/assets/font-metrics.json";
const SCRIPTS = ["latin", "latin-ext", "cyrillic", "greek", "vietnamese"];

const FONT_PACKAGE = "@fontsource/source-sans-pro";

function advancesOf(weight: number): Advances {
  const advances: Advances = {};
  for (const script of SCRIPTS) {
    const file = readFileSync(`node_modules/${FONT_PACKAGE}/files/source-sans-pro-${script}-${weight}-normal.woff`);
    const { glyphs, ascender, descender } = opentype.parse(new Uint8Array(file).buffer);
    for (let index = 0; index < glyphs.length; index++) {
      const { unicodes, advanceWidth = 0 } = glyphs.get(index);
      // Roblox's TextSize is the height of a line, not of the em square.
      for (const code of unicodes) advances[code] = Number((advanceWidth / (ascender - descender)).toFixed(4));
    }
  }
  return advances;
}

/** Measuring text then needs no font parser at run time. */
export const step: BuildStep = {
  name: "font",
  inputs: ["build/steps/font.ts", `node_modules/${FONT_PACKAGE}/package.json`],
  outputs: [OUTPUT],
  run(): void {
    writeOutput(OUTPUT, JSON.stringify({ regular: advancesOf(400), bold: advancesOf(700) } satisfies FontMetrics));
  },
};
