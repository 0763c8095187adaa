import { pointToWorld, positionOf, vectorToWorld } from "../../core/math/cframe.js";
import { add, cross, dot, scale, subtract, unit } from "../../core/math/vector.js";
import type { Color3, Vector2, Vector3 } from "../../core/values.js";
import { TERRAIN_MATERIALS } from "../../formats/terrain/materials.js";
import { itemOf, textOf } from "../gui/index.js";
import { type Body, FACE_NORMALS } from "./bodies.js";
import type { Canvas } from "./canvas.js";
import type { Images } from "./images.js";
import type { SceneNode } from "./nodes.js";
import { patternOf } from "./patterns.js";

/** A picture on a face. */
export interface Layer {
  readonly canvas: Canvas;
  /** Takes a point of the world to the picture: x, y, z and a constant for u, then for v. */
  readonly mapping: Float64Array;
  readonly pixelsPerStud: number;
  readonly isTiled: boolean;
  readonly color: Color3;
  readonly opacity: number;
  /** How far it ignores the light. */
  readonly glow: number;
}

/** All that shading needs of one face of a body. */
export interface Facet {
  readonly normal: Float64Array;
  /** On a curved surface, takes a point of the world to its normal: four numbers for each axis. */
  readonly curve: Float64Array | undefined;
  readonly color: Float64Array;
  readonly opacity: number;
  readonly glow: number;
  readonly shine: number;
  readonly mirror: number;
  readonly pattern: Layer | undefined;
  readonly layers: readonly Layer[];
}

/** Gives what only a face that is seen needs. */
export interface Dresser {
  readonly images: Images;
  readonly coverings: ReadonlyMap<SceneNode, readonly SceneNode[]>;
  drawSurfaceGui(gui: SceneNode, body: Body, studs: Vector2): Canvas;
}

const WHITE: Color3 = [1, 1, 1];
const SIDE_NAMES = ["Right", "Top", "Back", "Left", "Bottom", "Front"];
/** What is to the right on each side of a part, seen from outside. */
// biome-ignore format: a table
const RIGHTWARDS: readonly Vector3[] = [[0, 0, -1], [-1, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 0], [-1, 0, 0]];
const SHINES: Readonly<Record<string, number>> = {
  Metal: 0.4,
  Foil: 0.6,
  Glass: 0.6,
  Ice: 0.4,
  Water: 0.7,
  SmoothPlastic: 0.15,
  Plastic: 0.08,
};
const MIRRORS: Readonly<Record<string, number>> = { Metal: 0.1, Foil: 0.25, Glass: 0.15, Water: 0.2 };

function sideOf(normal: Vector3): number {
  const lengths = normal.map((component, axis) => Math.abs(component) + (axis === 1 ? 1e-4 : 0));
  const axis = lengths.indexOf(Math.max(...lengths));
  return axis + (normal[axis] < 0 ? 3 : 0);
}

const tripleAt = (numbers: Float64Array, corner: number): Vector3 => [
  numbers[corner * 3],
  numbers[corner * 3 + 1],
  numbers[corner * 3 + 2],
];

/** The affine map that gives `at` at `origin`, and changes by each `change` along its `gradient`. */
function affine(origin: Vector3, at: Vector3, terms: [change: Vector3, gradient: Vector3][]): Float64Array {
  const map = new Float64Array(12);
  for (let axis = 0; axis < 3; axis++) {
    const row = terms.reduce<Vector3>((sum, [change, gradient]) => add(sum, scale(gradient, change[axis])), [0, 0, 0]);
    map.set([...row, at[axis] - dot(row, origin)], axis * 4);
  }
  return map;
}

function curveOf({ mesh, frame, half }: Body, face: readonly number[], corners: Vector3[]): Float64Array | undefined {
  const { roundness, normals } = mesh;
  if (normals) {
    const [a, b, c] = face.map((corner) => unit(tripleAt(normals, corner)));
    const [ab, ac] = [subtract(corners[1], corners[0]), subtract(corners[2], corners[0])];
    const normal = cross(ab, ac);
    const dual = scale(normal, 1 / dot(normal, normal));
    return affine(pointToWorld(frame, corners[0]), a, [
      [subtract(b, a), cross(ac, dual)],
      [subtract(c, a), cross(dual, ab)],
    ]);
  }
  // The ends of a cylinder are flat.
  if (roundness === undefined || face.length > 4) return undefined;
  const terms = roundness.map((amount, axis): [Vector3, Vector3] => {
    const direction = vectorToWorld(frame, FACE_NORMALS[axis]);
    return [scale(direction, amount / half[axis] ** 2), direction];
  });
  return affine(positionOf(frame), [0, 0, 0], terms);
}

/** One side of a body's box, which pictures are projected onto. */
class Side {
  readonly studs: Vector2;
  readonly #axes: Vector3[];

  constructor(
    readonly body: Body,
    readonly index: number,
  ) {
    const axes = [RIGHTWARDS[index], cross(RIGHTWARDS[index], FACE_NORMALS[index])];
    this.studs = [Math.abs(dot(axes[0], body.half)) * 2, Math.abs(dot(axes[1], body.half)) * 2];
    this.#axes = axes.map((axis) => vectorToWorld(body.frame, axis));
  }

  /** Without `tile`, the picture fills the side. */
  layer(canvas: Canvas, tile?: Vector2, color: Color3 = WHITE, opacity = 1, glow = 0): Layer {
    const size = tile ?? this.studs;
    const mapping = new Float64Array(8);
    for (const [index, axis] of this.#axes.entries()) {
      const start = this.body.palette ? 0 : this.studs[index] / 2 - dot(axis, positionOf(this.body.frame));
      mapping.set([...scale(axis, 1 / size[index]), start / size[index]], index * 4);
    }
    const pixelsPerStud = Math.sqrt((canvas.width * canvas.height) / (size[0] * size[1]));
    return { canvas, mapping, pixelsPerStud, isTiled: tile !== undefined, color, opacity, glow };
  }
}

function layersOf(covering: SceneNode, side: Side, dresser: Dresser): Layer[] {
  if (covering.className === "SurfaceGui") {
    const glow = 1 - covering.get<number>("LightInfluence");
    return [side.layer(dresser.drawSurfaceGui(covering, side.body, side.studs), undefined, WHITE, 1, glow)];
  }
  const [uri, opacity] = [
    covering.get("Texture") ? textOf(covering, "Texture") : "",
    1 - covering.get<number>("Transparency"),
  ];
  if (uri === "" || opacity <= 0) return [];
  const isTiled = covering.className === "Texture";
  const tile: Vector2 | undefined = isTiled
    ? [covering.get("StudsPerTileU"), covering.get("StudsPerTileV")]
    : undefined;
  const image = dresser.images.find(uri);
  if (image === undefined) dresser.images.missingImages.add(covering);
  return [side.layer(image ?? dresser.images.placeholder(isTiled), tile, covering.get("Color3"), Math.min(opacity, 1))];
}

export function facetOf(body: Body, faceIndex: number, dresser: Dresser): Facet {
  const { mesh, half, node, palette } = body;
  const face = mesh.faces[faceIndex];
  const corners = [face[0], face[1], face[2], face[face.length - 1]].map((corner): Vector3 => {
    const [x, y, z] = tripleAt(mesh.points, corner);
    return [x * half[0], y * half[1], z * half[2]];
  });
  const normal = unit(cross(subtract(corners[2], corners[0]), subtract(corners[3], corners[1])));
  const isSlope = !palette && !mesh.roundness && Math.abs(normal[2]) > 1e-4 && normal[1] > 1e-4;
  const side = new Side(body, isSlope ? SIDE_NAMES.indexOf("Front") : sideOf(normal));
  const terrainMaterial = mesh.materials?.[faceIndex];
  const material = terrainMaterial === undefined ? body.material : TERRAIN_MATERIALS[terrainMaterial];
  const surface =
    material === "Plastic" && !mesh.roundness
      ? itemOf(node, `${SIDE_NAMES[side.index]}Surface`, "SurfaceType")
      : material;
  const pattern = patternOf(body.isPlaceholder ? "Placeholder" : surface);
  if (body.isPlaceholder && body.opacity > 0) dresser.images.missingMeshes.add(node);
  const coverings = (dresser.coverings.get(node) ?? []).filter((covering) => covering.get("Face") === side.index);
  const patternSide = isSlope ? new Side(body, sideOf(normal)) : side;
  return {
    normal: Float64Array.from(vectorToWorld(body.frame, normal)),
    curve: curveOf(body, face, corners),
    color: Float64Array.from(palette?.[terrainMaterial ?? 0] ?? body.color),
    opacity: body.opacity,
    glow: material === "Neon" ? 1 : 0,
    shine: SHINES[material] ?? 0,
    mirror: Math.min(1, (MIRRORS[material] ?? 0) + (palette ? 0 : node.get<number>("Reflectance") * 0.7)),
    pattern: pattern && patternSide.layer(pattern.canvas, [pattern.studs, pattern.studs]),
    layers: coverings.flatMap((covering) => layersOf(covering, side, dresser)),
  };
}
