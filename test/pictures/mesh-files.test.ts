import fc from "fast-check";
import { expect, test } from "vitest";
import { parseMesh } from "../../src/formats/mesh.js";

const u16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const u32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

/** From version 3 on, a coarser level follows the given triangles. */
function meshFile(version: number, vertices: number[][], triangles: number[][]) {
  const all = version === 2 ? triangles : [...triangles, [0, 0, 0]];
  const counts = u32(vertices.length, all.length);
  const header = {
    2: [u16(12), Buffer.of(40, 12), counts],
    3: [u16(16), Buffer.of(40, 12), u16(4, 3), counts],
    4: [u16(24, 0), counts, u16(3, 1), Buffer.alloc(8)],
    5: [u16(32, 0), counts, u16(3, 1), Buffer.alloc(16)],
  }[version] as Buffer[];
  return Buffer.concat([
    Buffer.from(`version ${version}.00\n`),
    ...header,
    ...vertices.map((vertex) => Buffer.from(Float32Array.from([...vertex, 0, 0]).buffer)),
    Buffer.alloc(version >= 4 ? vertices.length * 8 : 0),
    u32(...all.flat()),
    version === 2 ? Buffer.alloc(0) : u32(0, triangles.length, all.length),
  ]);
}

test("binary meshes give their finest level, and are refused when cut short", () => {
  const vertices = fc.array(fc.array(fc.float({ noNaN: true }), { minLength: 8, maxLength: 8 }), { minLength: 4 });
  const triangles = fc.array(fc.array(fc.nat(3), { minLength: 3, maxLength: 3 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 5 }), vertices, triangles, (version, vertices, triangles) => {
      const file = meshFile(version, vertices, triangles);
      expect(parseMesh(file)).toEqual({ vertices, triangles });
      expect(() => parseMesh(file.subarray(0, -1))).toThrow("cut short");
    }),
    { seed: 1, numRuns: 50 },
  );
});

test("version 1.00 is halved, and later formats are refused", () => {
  const { vertices } = parseMesh(Buffer.from(`version 1.00\r\n1\r\n${"[2, 4, 6][0,1,0][0.25,0.25,0]".repeat(3)}`));
  expect(vertices[2]).toEqual([1, 2, 3, 0, 1, 0, 0.25, 0.75]);
  expect(() => parseMesh(Buffer.from("version 7.00\nCOREMESH"))).toThrow("from 1 to 5");
});
