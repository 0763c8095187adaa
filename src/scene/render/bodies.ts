import { multiply, pointToWorld, positionOf, vectorToWorld, withPosition } from "../../core/math/cframe.js";
import { scale } from "../../core/math/vector.js";
import type { CFrame, Color3, Vector3 } from "../../core/values.js";
import { isA } from "../../reflection/index.js";
import { Solid, shapeOf } from "../geometry/solid.js";
import { itemOf } from "../gui/index.js";
import { MESHES, type Mesh } from "./meshes.js";
import type { SceneNode } from "./nodes.js";

/** A mesh, stretched by `half` and placed at `frame`. */
export interface Body {
  readonly node: SceneNode;
  readonly mesh: Mesh;
  readonly frame: CFrame;
  readonly half: Vector3;
  readonly radius: number;
  readonly color: Color3;
  readonly material: string;
  readonly opacity: number;
  readonly castsShadow: boolean;
  /** A box that stands for a mesh or a union. */
  readonly isPlaceholder: boolean;
  /** Colours by the index of a terrain material. */
  readonly palette?: readonly Color3[];
}

export interface Lamp {
  readonly position: Vector3;
  readonly direction: Vector3;
  /** The cosine of half its angle. */
  readonly cone: number;
  readonly range: number;
  readonly color: Color3;
}

/** All that is to be seen under some nodes. */
export interface Contents {
  readonly bodies: Body[];
  readonly lamps: Lamp[];
  /** Decals, textures and SurfaceGuis, by the part that they lie on. */
  readonly coverings: Map<SceneNode, SceneNode[]>;
  readonly billboards: SceneNode[];
}

/** In the order of Enum.NormalId. */
// biome-ignore format: a table
export const FACE_NORMALS: readonly Vector3[] = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 0, 0], [0, -1, 0], [0, 0, -1]];

/** By class, or by the MeshType of a SpecialMesh. */
const MESH_SHAPES: Readonly<Record<string, Mesh>> = {
  BlockMesh: MESHES.Block,
  CylinderMesh: MESHES.Pillar,
  Head: MESHES.Head,
  Torso: MESHES.Block,
  Brick: MESHES.Block,
  Wedge: MESHES.Wedge,
  CornerWedge: MESHES.CornerWedge,
  Sphere: MESHES.Ball,
  Cylinder: MESHES.Cylinder,
};

function formOf(part: SceneNode): Pick<Body, "mesh" | "frame" | "half" | "isPlaceholder"> {
  const [frame, size] = [part.get<CFrame>("CFrame"), part.get<Vector3>("Size")];
  const child = part.child("DataModelMesh");
  const mesh = child && MESH_SHAPES[child.className === "SpecialMesh" ? itemOf(child, "MeshType") : child.className];
  if (child && mesh) {
    const [x, y, z] = child.get<Vector3>("Scale").map((factor, axis) => Math.abs(factor * size[axis]) / 2);
    const radius = Math.min(x, z);
    const half: Vector3 = mesh === MESHES.Head || mesh === MESHES.Pillar ? [radius, y, radius] : [x, y, z];
    return { mesh, half, frame: withPosition(frame, pointToWorld(frame, child.get("Offset"))), isPlaceholder: false };
  }
  const isPlaceholder = child !== undefined || isA(part.className, "TriangleMeshPart");
  if (isPlaceholder && part.get("Name") === "Head" && part.parent?.child("Humanoid")) {
    const radius = Math.min(size[0], size[2]) / 2;
    return { mesh: MESHES.Head, frame, half: [radius, size[1] / 2, radius], isPlaceholder };
  }
  const { shape, half } = new Solid(shapeOf(part.className, part.get("Shape")), frame, size);
  return { mesh: MESHES[shape], frame, half, isPlaceholder };
}

function bodyOf(node: SceneNode): Body {
  const { mesh, frame, half, isPlaceholder } = formOf(node);
  const material = itemOf(node, "Material");
  const shown = (1 - node.get<number>("Transparency")) * (1 - (node.get<number>("LocalTransparencyModifier") ?? 0));
  const opacity = Math.min(Math.max(shown, 0), material === "ForceField" ? 0.4 : 1);
  const castsShadow = opacity > 0.75 && node.get<boolean>("CastShadow");
  const [radius, color] = [Math.hypot(...half), node.get<Color3>("Color")];
  return { node, mesh, frame, half, radius, color, material, opacity, castsShadow, isPlaceholder };
}

/** Where a part, an attachment or a model is. */
export function frameOf(node: SceneNode | undefined): CFrame | undefined {
  if (node === undefined) return undefined;
  if (isA(node.className, "BasePart")) return node.get("CFrame");
  if (node.className === "Model") return frameOf(node.get<SceneNode>("PrimaryPart") ?? node.child("BasePart"));
  const holder = isA(node.className, "Attachment") ? frameOf(node.parent) : undefined;
  return holder && multiply(holder, node.get("CFrame"));
}

function lampsOf(light: SceneNode): Lamp[] {
  const frame = light.parent?.className === "Model" ? undefined : frameOf(light.parent);
  if (frame === undefined || !light.get("Enabled")) return [];
  const isPoint = light.className === "PointLight";
  const [r, g, b] = light.get<Color3>("Color");
  return [
    {
      position: positionOf(frame),
      direction: vectorToWorld(frame, FACE_NORMALS[isPoint ? 0 : light.get<number>("Face")]),
      cone: isPoint ? -2 : Math.cos((light.get<number>("Angle") * Math.PI) / 360),
      range: light.get("Range"),
      color: scale([r * r, g * g, b * b], Math.min(light.get<number>("Brightness"), 10) ** 0.7),
    },
  ];
}

export function adorneeOf(node: SceneNode): SceneNode | undefined {
  return node.get<SceneNode | undefined>("Adornee") ?? node.parent;
}

/** Parts are taken from `roots`, and GUIs that adorn them from `guis` too. */
export function contentsOf(roots: readonly SceneNode[], guis?: SceneNode): Contents {
  const contents: Contents = { bodies: [], lamps: [], coverings: new Map(), billboards: [] };
  const cover = (part: SceneNode | undefined, covering: SceneNode): void => {
    if (part) contents.coverings.set(part, [...(contents.coverings.get(part) ?? []), covering]);
  };
  const visit = (node: SceneNode, isInWorld: boolean): void => {
    const { className } = node;
    if (isA(className, "BasePart")) {
      if (isInWorld && className !== "Terrain") contents.bodies.push(bodyOf(node));
    } else if (isA(className, "Decal")) cover(node.parent, node);
    else if (isInWorld && isA(className, "Light")) contents.lamps.push(...lampsOf(node));
    else if (className === "SurfaceGui" && node.get("Enabled")) cover(adorneeOf(node), node);
    else if (className === "BillboardGui" && node.get("Enabled")) contents.billboards.push(node);
    for (const child of node.children()) visit(child, isInWorld && !isA(className, "LayerCollector"));
  };
  for (const root of roots) visit(root, true);
  if (guis) visit(guis, false);
  return contents;
}
