import type { Color3, Rect, UDim2, Vector2 } from "../../core/values.js";
import { resolve2 } from "../gui/geometry.js";
import { itemOf } from "../gui/index.js";
import { type Assets, uriOf } from "./assets.js";
import { type Brush, gradientIn, opacityOf, type Paint } from "./brush.js";
import type { Canvas } from "./canvas.js";

/** Takes a length along the box to one along the image. */
type Stretch = (at: number) => number;

function sliced(length: number, source: number, start: number, end: number, unit: number): Stretch {
  const scale = Math.min(unit, length / (start + source - end || 1));
  const [first, last] = [start * scale, length - (source - end) * scale];
  return (at) =>
    at < first
      ? at / scale
      : at > last
        ? end + (at - last) / scale
        : start + ((at - first) / (last - first)) * (end - start);
}

function stretchesOf({ box: { node }, width, height, unit }: Brush, source: Vector2): Stretch[] {
  const type = itemOf(node, "ScaleType");
  const lengths = [width, height];
  const slice = node.get<Rect>("SliceCenter");
  const tile = resolve2(node.get<UDim2>("TileSize"), [width / unit, height / unit]);
  const fitted = (type === "Fit" ? Math.min : Math.max)(width / source[0], height / source[1]);
  return lengths.map((length, axis): Stretch => {
    if (type === "Slice")
      return sliced(length, source[axis], slice[axis], slice[axis + 2], unit * node.get<number>("SliceScale"));
    if (type === "Tile") return (at) => ((at / unit / tile[axis]) % 1) * source[axis];
    if (type === "Stretch") return (at) => (at / length) * source[axis];
    return (at) => (at - length / 2) / fitted + source[axis] / 2;
  });
}

function imagePaint(brush: Brush, image: Canvas): Paint {
  const [offset, part] = ["ImageRectOffset", "ImageRectSize"].map((name) => brush.box.node.get<Vector2>(name));
  const source: Vector2 = [part[0] || image.width, part[1] || image.height];
  const [across, down] = stretchesOf(brush, source);
  const level = image.reducedFor(Math.abs(across(1) - across(0)));
  return (x, y, pixel) => {
    const [u, v] = [across(x) / source[0], down(y) / source[1]];
    if (u < 0 || u > 1 || v < 0 || v > 1) return;
    level.sample((offset[0] + u * source[0]) / image.width, (offset[1] + v * source[1]) / image.height, pixel);
  };
}

/** A crossed box in thin lines, whatever its size. */
function placeholderPaint(brush: Brush): Paint {
  const { width, height } = brush;
  const diagonal = Math.hypot(width, height);
  return (x, y, pixel) => {
    const fromCross = Math.abs(Math.abs(x - width / 2) * height - Math.abs(y - height / 2) * width) / diagonal;
    const line = Math.max(0.6 * (1 - fromCross), 1 - brush.cover(x, y, -1), 0);
    const level = 0.6 + 0.3 * line;
    pixel.set(level, level, level, 0.45 + 0.4 * line);
  };
}

/** Fills the box's shape, tinted by its ImageColor3 and ImageTransparency. */
export function drawPicture(brush: Brush, paint: Paint): void {
  const { node } = brush.box;
  const [[r, g, b], opacity] = [node.get<Color3>("ImageColor3"), opacityOf(node, "ImageTransparency")];
  brush.fill([0, 0, brush.width, brush.height], gradientIn(node), (x, y, pixel) => {
    paint(x, y, pixel);
    pixel.tint(r, g, b, opacity * brush.cover(x, y));
  });
}

export function drawImage(brush: Brush, assets: Assets): void {
  const { node } = brush.box;
  const uri = uriOf(node, "Image");
  if (uri === "") return;
  const image = assets.image(uri);
  if (image === undefined) assets.missingImages.add(node);
  drawPicture(brush, image ? imagePaint(brush, image) : placeholderPaint(brush));
}
