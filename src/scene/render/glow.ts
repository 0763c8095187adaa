import { Canvas, Pixel } from "./canvas.js";

const CELL = 4;
const STRENGTH = 0.75 * 255;

/** Spreads the light of neon over its surroundings. */
export function addGlow(canvas: Canvas, isNeonAt: (x: number, y: number) => boolean): void {
  const { width, height, data } = canvas;
  const sources = Canvas.painted(Math.ceil(width / CELL), Math.ceil(height / CELL), (column, row, pixel) => {
    const [x, y] = [Math.min(column * CELL, width - 1), Math.min(row * CELL, height - 1)];
    if (isNeonAt(x, y)) canvas.sample(x / width, y / height, pixel);
  });
  const blurred = sources.reducedFor(4).resized(sources.width, sources.height);
  const pixel = new Pixel();
  for (let y = 0, at = 0; y < height; y++) {
    const row = ((y / CELL) | 0) * blurred.width;
    for (let x = 0; x < width; x++, at += 4) {
      if (blurred.data[(row + ((x / CELL) | 0)) * 4 + 3] === 0) continue;
      blurred.sample((x + 0.5) / width, (y + 0.5) / height, pixel);
      // The neon itself only brightens a little, and keeps its colour.
      const amount = STRENGTH * (1 - 0.75 * pixel.a);
      data[at] += pixel.r * amount;
      data[at + 1] += pixel.g * amount;
      data[at + 2] += pixel.b * amount;
    }
  }
}
