import type { Rect } from "../../core/values.js";

/** Colours count as alike when their channels differ by no more than this in all. */
const ALIKE = 24;

/** Red, green and blue from 0 to 1, already multiplied by alpha. One is reused for a whole shape. */
export class Pixel {
  r = 0.5;
  g = 0.5;
  b = 0.5;
  a = 0.5;

  set(r: number, g: number, b: number, alpha: number): void {
    this.r = r * alpha;
    this.g = g * alpha;
    this.b = b * alpha;
    this.a = alpha;
  }

  tint(r: number, g: number, b: number, alpha: number): void {
    this.r *= r * alpha;
    this.g *= g * alpha;
    this.b *= b * alpha;
    this.a *= alpha;
  }
}

/** RGBA bytes, with colours multiplied by alpha. */
export class Canvas {
  #half: Canvas | undefined = undefined;

  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Uint8ClampedArray = new Uint8ClampedArray(width * height * 4),
  ) {}

  /** `paint` gets the centre of each pixel. */
  static painted(width: number, height: number, paint: (x: number, y: number, pixel: Pixel) => void): Canvas {
    const canvas = new Canvas(width, height);
    canvas.fill([0, 0, width, height], paint);
    return canvas;
  }

  /** Lays what `paint` gives for the centre of each pixel of `area` over what is there. */
  fill(area: Rect, paint: (x: number, y: number, pixel: Pixel) => void): void {
    const pixel = new Pixel();
    const [left, right] = [Math.max(0, Math.round(area[0])), Math.min(this.width, Math.round(area[2]))];
    const bottom = Math.min(this.height, Math.round(area[3]));
    for (let y = Math.max(0, Math.round(area[1])); y < bottom; y++) {
      for (let x = left; x < right; x++) {
        pixel.a = 0;
        paint(x + 0.5, y + 0.5, pixel);
        if (pixel.a > 0) this.blend(y * this.width + x, pixel);
      }
    }
  }

  blend(index: number, pixel: Pixel): void {
    const { data } = this;
    const at = index * 4;
    const kept = 1 - pixel.a;
    data[at] = pixel.r * 255 + data[at] * kept;
    data[at + 1] = pixel.g * 255 + data[at + 1] * kept;
    data[at + 2] = pixel.b * 255 + data[at + 2] * kept;
    data[at + 3] = pixel.a * 255 + data[at + 3] * kept;
  }

  /** Gives a pixel the mean of those `stride` before and after it, unless they differ. Tells whether it did. */
  bridge(index: number, stride: number): boolean {
    const { data } = this;
    const at = index * 4;
    const before = at - stride * 4;
    const after = at + stride * 4;
    const red = Math.abs(data[before] - data[after]);
    if (red + Math.abs(data[before + 1] - data[after + 1]) + Math.abs(data[before + 2] - data[after + 2]) > ALIKE)
      return false;
    for (let channel = 0; channel < 4; channel++)
      data[at + channel] = (data[before + channel] + data[after + channel]) >> 1;
    return true;
  }

  /** Between the four nearest pixels. `u` and `v` run from 0 to 1. */
  sample(u: number, v: number, into: Pixel): void {
    const { width, height, data } = this;
    const x = Math.min(Math.max(u * width - 0.5, 0), width - 1);
    const y = Math.min(Math.max(v * height - 0.5, 0), height - 1);
    const column = x | 0;
    const row = y | 0;
    const a = (row * width + column) * 4;
    const b = column + 1 < width ? a + 4 : a;
    const down = row + 1 < height ? width * 4 : 0;
    const c = a + down;
    const d = b + down;
    const wd = ((x - column) * (y - row)) / 255;
    const wb = (x - column) / 255 - wd;
    const wc = (y - row) / 255 - wd;
    const wa = 1 / 255 - wb - wc - wd;
    into.r = data[a] * wa + data[b] * wb + data[c] * wc + data[d] * wd;
    into.g = data[a + 1] * wa + data[b + 1] * wb + data[c + 1] * wc + data[d + 1] * wd;
    into.b = data[a + 2] * wa + data[b + 2] * wb + data[c + 2] * wc + data[d + 2] * wd;
    into.a = data[a + 3] * wa + data[b + 3] * wb + data[c + 3] * wc + data[d + 3] * wd;
  }

  /** The copy to sample where one drawn pixel spans this many of its own. */
  reducedFor(span: number): Canvas {
    let level: Canvas = this;
    for (let left = span; left >= 2 && level.width * level.height > 1; left /= 2) {
      level.#half ??= level.#stretched(Math.ceil(level.width / 2), Math.ceil(level.height / 2));
      level = level.#half;
    }
    return level;
  }

  resized(width: number, height: number): Canvas {
    if (width === this.width && height === this.height) return this;
    return this.reducedFor(this.width / width).#stretched(width, height);
  }

  paste(source: Canvas, left: number, top: number): void {
    const row = source.width * 4;
    for (let y = 0; y < source.height; y++) {
      this.data.set(source.data.subarray(y * row, (y + 1) * row), ((top + y) * this.width + left) * 4);
    }
  }

  #stretched(width: number, height: number): Canvas {
    return Canvas.painted(width, height, (x, y, pixel) => this.sample(x / width, y / height, pixel));
  }
}
