import type { Color3, Vector2 } from "../../core/values.js";
import { Canvas } from "./canvas.js";
import { maskOfText } from "./glyphs.js";

export interface Panel {
  label: string;
  /** Only its shape counts. */
  size: Vector2;
  draw(width: number, height: number): Canvas;
}

const TAG_SIZE = 20;
const TAG_MARGIN = 4;
const GAP = 6;
const SHEET_WIDTH = 1600;
const SHEET_HEIGHT = 1800;

/** White text on a plate. `anchor` is the point of the plate, from 0 to 1, that lies at `at`. */
export function drawTag(canvas: Canvas, text: string, at: Vector2, anchor: number, [r, g, b]: Color3): void {
  const face = { isBold: true, height: 1, stretch: 1.1 };
  const mask = maskOfText(text, { face, isBold: true, isItalic: false, rules: [] }, TAG_SIZE, TAG_MARGIN);
  const [left, top] = [Math.round(at[0] - mask.width * anchor), Math.round(at[1] - mask.height * anchor)];
  canvas.fill([left, top + TAG_MARGIN, left + mask.width, top + mask.height - TAG_MARGIN], (x, y, pixel) => {
    const ink = mask.at(x - left, y - top);
    pixel.set(r + (1 - r) * ink, g + (1 - g) * ink, b + (1 - b) * ink, 1);
  });
}

export function plainCanvas(width: number, height: number, [r, g, b]: Color3): Canvas {
  return Canvas.painted(width, height, (_x, _y, pixel) => pixel.set(r, g, b, 1));
}

/** Several labelled pictures in a grid. */
export function drawSheet(panels: readonly Panel[]): Canvas {
  const PAPER: Color3 = [0.12, 0.12, 0.14];
  const columns = Math.ceil(Math.sqrt(panels.length));
  const rows = Math.ceil(panels.length / columns);
  const heading = TAG_SIZE + TAG_MARGIN * 2;
  const width = Math.floor(SHEET_WIDTH / columns) - GAP;
  const tallest = Math.max(...panels.map(({ size }) => size[1] / size[0]));
  const height = Math.ceil(Math.min(width * Math.min(tallest, 1), SHEET_HEIGHT / rows - heading));
  const sheet = plainCanvas(columns * (width + GAP) + GAP, rows * (height + heading) + GAP, PAPER);
  for (const [index, { label, size, draw }] of panels.entries()) {
    const [left, top] = [(index % columns) * (width + GAP) + GAP, Math.floor(index / columns) * (height + heading)];
    const factor = Math.min(width / size[0], height / size[1]);
    sheet.paste(
      draw(Math.max(1, Math.floor(size[0] * factor)), Math.max(1, Math.floor(size[1] * factor))),
      left,
      top + heading,
    );
    drawTag(sheet, label, [left - TAG_MARGIN, top], 0, PAPER);
  }
  return sheet;
}
