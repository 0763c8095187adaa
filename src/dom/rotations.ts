import type { ByteReader, ByteWriter } from "../core/bytes.js";
import { StudlinkError } from "../core/errors.js";
import type { CFrame } from "../core/values.js";

/** Unit vectors in the order of Enum.NormalId. */
const NORMALS: readonly (readonly number[])[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [-1, 0, 0],
  [0, -1, 0],
  [0, 0, -1],
];

/** The 24 axis-aligned rotations are stored as one byte, made of the normals of their first two columns. */
const ROTATIONS_BY_ID: (readonly number[] | undefined)[] = [];
for (const [first, x] of NORMALS.entries()) {
  for (const [second, y] of NORMALS.entries()) {
    if (first % 3 === second % 3) continue;
    const z = [x[1] * y[2] - x[2] * y[1], x[2] * y[0] - x[0] * y[2], x[0] * y[1] - x[1] * y[0]];
    // Adding zero turns -0 into 0.
    ROTATIONS_BY_ID[6 * first + second + 1] = [0, 1, 2].flatMap((row) => [x[row], y[row], z[row] + 0]);
  }
}

const FULL_MATRIX = 0;

function rotationById(id: number): readonly number[] {
  const rotation = ROTATIONS_BY_ID[id];
  if (rotation === undefined) throw new StudlinkError("bad_file", `${id} is not the id of a rotation`);
  return rotation;
}

export function skipRotation(reader: ByteReader): void {
  const id = reader.u8();
  if (id === FULL_MATRIX) reader.skip(36);
  else rotationById(id);
}

/** Reads a rotation and joins it to a position. */
export function readRotation(reader: ByteReader, x: number, y: number, z: number): CFrame {
  const id = reader.u8();
  const r = id === FULL_MATRIX ? reader.floats(9) : rotationById(id);
  return [x, y, z, r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8]];
}

export function writeRotation(writer: ByteWriter, cframe: CFrame): void {
  const id = ROTATIONS_BY_ID.findIndex((rotation) => rotation?.every((cell, index) => cell === cframe[3 + index]));
  writer.u8(id < 0 ? FULL_MATRIX : id);
  if (id < 0) writer.floats(cframe.slice(3));
}
