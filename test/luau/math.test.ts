import fc from "fast-check";
import { expect, test } from "vitest";
import { colorFromBytes, colorFromHsv, colorToBytes, colorToHsv } from "../../src/core/math/color.js";
import { ease } from "../../src/core/math/easing.js";
import * as rotation from "../../src/core/math/rotation.js";

const angle = fc.integer({ min: -12, max: 12 }).map((step) => (step * Math.PI) / 12);
const byte = fc.nat(255);

test("a rotation survives Euler angles in any order, and axis and angle", () => {
  const property = fc.property(angle, angle, angle, fc.constantFrom(...rotation.ROTATION_ORDERS), (x, y, z, order) => {
    const frame = rotation.fromEuler(x, y, z);
    const close = frame.map((value) => expect.closeTo(value, 5));
    expect(rotation.fromEuler(...rotation.toEuler(frame, order), order)).toEqual(close);
    expect(rotation.fromAxisAngle(...rotation.toAxisAngle(frame))).toEqual(close);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a colour survives HSV", () => {
  const property = fc.property(fc.tuple(byte, byte, byte), (bytes) => {
    expect(colorToBytes(colorFromHsv(...colorToHsv(colorFromBytes(bytes))))).toEqual(bytes);
  });
  fc.assert(property, { seed: 1 });
});

test("easing follows its direction and is clamped", () => {
  expect([ease(0.5, "Quad", "In"), ease(0.5, "Quad", "Out"), ease(0.25, "Quad", "InOut")]).toEqual([0.25, 0.75, 0.125]);
  expect([ease(-1, "Elastic", "In"), ease(2, "Bounce", "Out")]).toEqual([0, 1]);
});
