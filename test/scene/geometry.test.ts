import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { positionOf, withPosition } from "../../src/core/math/cframe.js";
import { fromEuler } from "../../src/core/math/rotation.js";
import { add, scale, subtract, unit } from "../../src/core/math/vector.js";
import { IDENTITY_CFRAME, type Vector3 } from "../../src/core/values.js";
import { boundsAround, intersects } from "../../src/scene/geometry/bounds.js";
import { BoundsTree } from "../../src/scene/geometry/bounds-tree.js";
import { overlaps, sweep } from "../../src/scene/geometry/convex.js";
import { SHAPES, Solid } from "../../src/scene/geometry/solid.js";
import { trianglesOf } from "../../src/scene/geometry/solid-mesh.js";

const SEEDED = { seed: 8, numRuns: 300 };
const between = (low: number, high: number) => fc.integer({ min: low * 97, max: high * 97 }).map((n) => n / 97);
const vector = (low: number, high: number) => fc.tuple(between(low, high), between(low, high), between(low, high));
const solids = fc
  .tuple(fc.constantFrom(...SHAPES), vector(-3, 3), vector(-2, 2), vector(1, 12))
  .map(([shape, turn, position, size]) => new Solid(shape, withPosition(fromEuler(...turn), position), size));
const point = (at: Vector3) => new Solid("Ball", withPosition(IDENTITY_CFRAME, at), [0, 0, 0]);

describe("geometry", () => {
  it("gives the same hit for a ray, a swept point and the triangles of a solid", () => {
    const property = fc.property(solids, vector(20, 40), vector(-1, 1), (solid, origin, aim) => {
      const direction = unit(subtract(add(positionOf(solid.frame), scale(aim, 0.2)), origin));
      const hit = solid.raycast(origin, direction, 200);
      fc.pre(hit !== undefined);
      expect(sweep(point(origin), solid, direction, 200)?.distance).toBeCloseTo(hit.distance, 2);
      if (solid.shape === "Ball" || solid.shape === "Cylinder") return;
      const hits = trianglesOf(solid).flatMap((triangle) => triangle.raycast(origin, direction, 200) ?? []);
      expect(hits[0].distance).toBeCloseTo(hit.distance, 6);
    });
    fc.assert(property, SEEDED);
  });

  it("stops a swept solid where it begins to overlap", () => {
    const property = fc.property(solids, solids, vector(20, 40), (moving, target, start) => {
      const direction = unit(scale(start, -1));
      const at = (distance: number) =>
        new Solid(
          moving.shape,
          withPosition(moving.frame, add(start, scale(direction, distance))),
          scale(moving.half, 2),
        );
      const hit = sweep(at(0), target, direction, 200);
      fc.pre(hit !== undefined);
      expect([-0.02, 0.02].map((more) => overlaps(at(hit.distance + more), target))).toEqual([false, true]);
    });
    fc.assert(property, SEEDED);
  });

  it("finds everything in a region after any edits", () => {
    const edit = fc.tuple(fc.nat(60), fc.option(vector(-50, 50), { nil: undefined }));
    const property = fc.property(fc.array(edit, { size: "large" }), vector(-30, 30), (edits, centre) => {
      const tree = new BoundsTree<number>([], () => boundsAround(centre, centre));
      const places = new Map(edits);
      for (const [item, at] of edits) at ? tree.set(item, boundsAround(at, [1, 1, 1])) : tree.delete(item);
      const region = boundsAround(centre, [25, 25, 25]);
      const found = tree.within(region);
      for (const [item, at] of places) {
        if (at === undefined) expect(found).not.toContain(item);
        else if (intersects(region, boundsAround(at, [1, 1, 1]))) expect(found).toContain(item);
      }
    });
    fc.assert(property, { ...SEEDED, numRuns: 50 });
  });
});
