import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import type { Image } from "../../core/hub-protocol.js";
import { Canvas } from "./canvas.js";

/** What every MCP client accepts inline. The bytes are those of the base64 text. */
export const MAX_INLINE_SIDE = 1920;
const MAX_INLINE_BYTES = 680_000;
const JPEG_QUALITIES = [85, 60, 35];
const SAMPLED_ROWS = 24;
const SUB_FILTER = 1;

export function decodeImage(file: Buffer): Canvas {
  const { width, height, data } = file[0] === 0xff ? jpeg.decode(file) : PNG.sync.read(file);
  return Canvas.painted(width, height, (x, y, pixel) => {
    const at = ((y - 0.5) * width + x - 0.5) * 4;
    pixel.set(data[at] / 255, data[at + 1] / 255, data[at + 2] / 255, data[at + 3] / 255);
  });
}

/** Of a canvas that is opaque. */
export function encodePng({ width, height, data }: Canvas): Buffer {
  return PNG.sync.write({ width, height, data: Buffer.from(data.buffer) } as PNG, { filterType: SUB_FILTER });
}

export function encodeJpeg({ width, height, data }: Canvas, quality: number = JPEG_QUALITIES[0]): Buffer {
  return jpeg.encode({ width, height, data }, quality).data;
}

/** Judged by a sample of its rows, which spares most scenes an encoding that is thrown away. */
function mayFitAsPng({ width, height, data }: Canvas): boolean {
  const sample = new Canvas(width, Math.ceil(height / SAMPLED_ROWS));
  for (let row = 0; row < sample.height; row++) {
    const start = row * SAMPLED_ROWS * width * 4;
    sample.data.set(data.subarray(start, start + width * 4), row * width * 4);
  }
  return (encodePng(sample).length * SAMPLED_ROWS * 4) / 3 < MAX_INLINE_BYTES * 1.1;
}

/** PNG where that is small enough, then JPEG, then fewer pixels. */
export function encodeInline(
  whole: Canvas,
  longestSide: number = MAX_INLINE_SIDE,
): Image & { width: number; height: number } {
  const factor = Math.min(1, longestSide / Math.max(whole.width, whole.height));
  const [width, height] = [whole.width, whole.height].map((length) => Math.max(1, Math.round(length * factor)));
  const canvas = whole.resized(width, height);
  for (const quality of mayFitAsPng(canvas) ? [undefined, ...JPEG_QUALITIES] : JPEG_QUALITIES) {
    const data = (quality === undefined ? encodePng(canvas) : encodeJpeg(canvas, quality)).toString("base64");
    if (data.length <= MAX_INLINE_BYTES) return { mimeType: quality ? "image/jpeg" : "image/png", data, width, height };
  }
  return encodeInline(whole, Math.max(width, height) / 2);
}
