import { readFileSync, statSync } from "node:fs";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { StudlinkError } from "../../core/errors.js";

const MAX_MEGAPIXELS = 17;
const MAX_FILE_BYTES = 128 * 1024 * 1024;
const PNG_WIDTH_AT = 16;

interface Picture {
  width: number;
  height: number;
  /** RGBA, each from 0 to `white`. */
  data: ArrayLike<number>;
  white: number;
}

function decode(path: string): Picture {
  if (statSync(path).size > MAX_FILE_BYTES) throw new Error("it is larger than 128 MB");
  const file = readFileSync(path);
  if (file[0] === 0xff) return { ...jpeg.decode(file, { maxResolutionInMP: MAX_MEGAPIXELS }), white: 255 };
  if (file.toString("latin1", 1, 4) !== "PNG") throw new Error("it is neither PNG nor JPEG");
  if (file.readUInt32BE(PNG_WIDTH_AT) * file.readUInt32BE(PNG_WIDTH_AT + 4) > MAX_MEGAPIXELS * 1e6) {
    throw new Error("it has more pixels than 4096 by 4096");
  }
  const { width, height, data, depth, palette } = PNG.sync.read(file, { skipRescale: true });
  return { width, height, data, white: palette ? 255 : 2 ** depth - 1 };
}

function open(path: string): Picture {
  try {
    return decode(path);
  } catch (thrown) {
    const { code, message } = thrown as NodeJS.ErrnoException;
    if (code === "ENOENT") throw new StudlinkError("not_found", `There is no file ${path}`);
    throw new StudlinkError("bad_file", `${path} cannot be read as a heightmap: ${message}`);
  }
}

/** The picture's brightness at `columns` by `rows` points, row by row, as 16-bit numbers in base64. */
function sampleHeightmap(path: string, columns: number, rows: number): string {
  const { width, height, data, white } = open(path);
  const brightness = (x: number, y: number): number => {
    const at = (Math.min(y, height - 1) * width + Math.min(x, width - 1)) * 4;
    return (data[at] + data[at + 1] + data[at + 2]) / (3 * white);
  };
  const samples = Buffer.alloc(columns * rows * 2);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const x = (column / Math.max(columns - 1, 1)) * (width - 1);
      const y = (row / Math.max(rows - 1, 1)) * (height - 1);
      const [left, top] = [Math.floor(x), Math.floor(y)];
      const along = (line: number): number =>
        brightness(left, line) * (1 - (x - left)) + brightness(left + 1, line) * (x - left);
      const level = along(top) * (1 - (y - top)) + along(top + 1) * (y - top);
      samples.writeUInt16LE(Math.round(level * 0xffff), (row * columns + column) * 2);
    }
  }
  return samples.toString("base64");
}

export const heightmapTasks = { sampleHeightmap };
