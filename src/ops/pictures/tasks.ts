import { decompress } from "fzstd";
import type { Screen } from "../../scene/gui/index.js";
import type { Camera } from "../../scene/render/camera.js";
import { Canvas } from "../../scene/render/canvas.js";
import { decodeImage, encodeInline, encodeJpeg, encodePng, MAX_INLINE_SIDE } from "../../scene/render/codecs.js";
import {
  drawContactSheet,
  drawPicture,
  type Picture,
  type PictureRequest,
  screenTexts,
} from "../../scene/render/picture.js";
import { blobsOfRegion, type TerrainData } from "../../scene/render/scene.js";
import { surfaceSeenBy } from "../../scene/render/terrain.js";
import type { Pixels } from "./calls.js";
import type { FileFormat } from "./files.js";
import type { InlineImage } from "./schemas.js";

export interface Encoded {
  image: InlineImage;
  /** At full size. */
  file?: Uint8Array;
}

/** A frame is flat when no channel strays further than this from the first pixel's. */
const FLAT_WITHIN = 2;

function encode(canvas: Canvas, format: FileFormat | undefined): Encoded {
  return { image: encodeInline(canvas), file: format && (format === "png" ? encodePng : encodeJpeg)(canvas) };
}

function encodeUnlessFlat(canvas: Canvas, format: FileFormat | undefined): Encoded | undefined {
  const { data } = canvas;
  // What a capture has for alpha means nothing.
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return data.every((level, at) => Math.abs(level - data[at & 3]) <= FLAT_WITHIN) ? undefined : encode(canvas, format);
}

export const pictureTasks = {
  draw(request: PictureRequest, format?: FileFormat): Encoded & Omit<Picture, "canvas"> {
    const { canvas, ...facts } = drawPicture(request, format ? Infinity : MAX_INLINE_SIDE);
    return { ...facts, ...encode(canvas, format) };
  },
  contactSheet(file: Uint8Array, screens: { label: string; screen: Screen }[], assetFolder: string): InlineImage {
    return encodeInline(drawContactSheet(file, screens, assetFolder));
  },
  screenTexts,
  /** Makes the surface that `draw` will need, while the plugin is still reading the parts. */
  prepare(terrain: TerrainData, camera: Camera, aspect: number): void {
    surfaceSeenBy(blobsOfRegion(terrain), camera, aspect);
  },
  /** Undefined for a frame that is of one colour, or cut short. */
  encodeCapture({ width, height, data }: Pixels, format?: FileFormat): Encoded | undefined {
    const rgba = new Uint8ClampedArray(decompress(Buffer.from(data, "base64")));
    return rgba.length === width * height * 4 ? encodeUnlessFlat(new Canvas(width, height, rgba), format) : undefined;
  },
  encodeWindow(png: Uint8Array, format?: FileFormat): Encoded | undefined {
    return encodeUnlessFlat(decodeImage(Buffer.from(png)), format);
  },
};
