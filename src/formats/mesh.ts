import { ByteReader } from "../core/bytes.js";
import { corrupt } from "./limits.js";

/** The finest level of a Roblox mesh. */
export interface MeshFile {
  /** A position, a normal and a place in the texture for each. */
  vertices: number[][];
  /** Counter-clockwise from outside. */
  triangles: number[][];
}

const VERSION_LENGTH = "version 1.00".length;
const FLOATS_IN_A_VERTEX = 8;
const SKINNED_VERTEX_BYTES = 40;
const BONE_WEIGHT_BYTES = 8;

/** Version 1 is text, with the texture upside down; 1.00 is also twice too large. */
function parseText(text: string, scale: number): MeshFile {
  const triples = Array.from(text.matchAll(/\[([^\]]*)\]/g), ([, numbers]) => numbers.split(",").map(Number));
  const vertices = Array.from({ length: Math.floor(triples.length / 9) * 3 }, (_, index) => {
    const [position, normal, [u, v]] = triples.slice(index * 3, index * 3 + 3);
    return [...position.map((length) => length * scale), ...normal, u, 1 - v];
  });
  return {
    vertices,
    triangles: Array.from({ length: vertices.length / 3 }, (_, face) => [0, 1, 2].map((corner) => face * 3 + corner)),
  };
}

function parseBinary(bytes: Buffer, version: number): MeshFile {
  const isSkinned = version >= 4;
  const counts = version === 3 ? 8 : 4;
  const [vertexCount, triangleCount] = [bytes.readUInt32LE(counts), bytes.readUInt32LE(counts + 4)];
  const vertexBytes = isSkinned ? SKINNED_VERTEX_BYTES : bytes[2];
  const levels = version === 2 ? 0 : bytes.readUInt16LE(isSkinned ? 12 : 6);
  const weightBytes = isSkinned && bytes.readUInt16LE(14) > 0 ? BONE_WEIGHT_BYTES : 0;
  const verticesAt = bytes.readUInt16LE(0);
  const trianglesAt = verticesAt + vertexCount * (vertexBytes + weightBytes);
  const levelsAt = trianglesAt + triangleCount * 12;
  if (vertexBytes < FLOATS_IN_A_VERTEX * 4 || levelsAt + levels * 4 > bytes.length)
    throw corrupt("the mesh is cut short");
  const vertices = Array.from({ length: vertexCount }, (_, index) =>
    Array.from({ length: FLOATS_IN_A_VERTEX }, (_, float) =>
      bytes.readFloatLE(verticesAt + index * vertexBytes + float * 4),
    ),
  );
  const finest = Math.min(triangleCount, (levels > 1 && bytes.readUInt32LE(levelsAt + 4)) || triangleCount);
  const reader = new ByteReader(bytes.subarray(trianglesAt));
  const triangles = Array.from({ length: finest }, () => [reader.u32(), reader.u32(), reader.u32()]);
  if (triangles.some((corners) => Math.max(...corners) >= vertexCount)) throw corrupt("a triangle names no vertex");
  return { vertices, triangles };
}

/** Reads versions 1 to 5. */
export function parseMesh(file: Buffer): MeshFile {
  const version = Number(/^version ([1-5]\.\d\d)$/.exec(file.toString("latin1", 0, VERSION_LENGTH))?.[1]);
  if (Number.isNaN(version)) throw corrupt("it is no mesh of a version from 1 to 5");
  if (version < 2) return parseText(file.toString("latin1"), version === 1 ? 0.5 : 1);
  return parseBinary(file.subarray(VERSION_LENGTH + 1), Math.floor(version));
}
