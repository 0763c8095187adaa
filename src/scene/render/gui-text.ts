import { colorFromBytes } from "../../core/math/color.js";
import type { Color3, Font } from "../../core/values.js";
import { type GuiNode, itemOf, stripRichText, type TextLayout, type TextStyle, textOf, widthOf } from "../gui/index.js";
import { type Brush, gradientIn, opacityOf, strokesOf } from "./brush.js";
import { type Lettering, maskOfText } from "./glyphs.js";

interface Look extends Lettering {
  readonly color: Color3;
  readonly opacity: number;
  readonly stroke?: { color: Color3; opacity: number; thickness: number; gradient?: GuiNode };
}

interface Run {
  text: string;
  look: Look;
}

const UNDERLINE = 0.85;
const STRIKE = 0.56;
/** Larger letters fill more than any picture. */
const MAX_PIXEL_SIZE = 1200;

function colorIn(tag: string): Color3 | undefined {
  const [, hex, rgb] = /color\s*=\s*["'](?:#([\da-f]{6})|rgb\(([^)]*)\))/i.exec(tag) ?? [];
  const bytes = hex ? [...Buffer.from(hex, "hex")] : rgb?.split(",").map(Number);
  return bytes && colorFromBytes([bytes[0], bytes[1], bytes[2]]);
}

function numberIn(tag: string, name: string): number | undefined {
  const text = new RegExp(`${name}\\s*=\\s*["']([\\d.]+)`, "i").exec(tag)?.[1];
  return text === undefined ? undefined : Number(text);
}

function lookInside(tag: string, outer: Look, unit: number): Look {
  const name = /\w+/.exec(tag)?.[0].toLowerCase();
  const opacity = 1 - (numberIn(tag, "transparency") ?? 0);
  if (name === "b") return { ...outer, isBold: true };
  if (name === "i") return { ...outer, isItalic: true };
  if (name === "u" || name === "s") return { ...outer, rules: [...outer.rules, name === "u" ? UNDERLINE : STRIKE] };
  if (name === "font") return { ...outer, color: colorIn(tag) ?? outer.color, opacity: outer.opacity * opacity };
  if (name !== "stroke") return outer;
  return {
    ...outer,
    stroke: { color: colorIn(tag) ?? [0, 0, 0], opacity, thickness: (numberIn(tag, "thickness") ?? 1) * unit },
  };
}

/** The look of each code unit of the text that is shown; empty where there is no markup. */
function looksOf(node: GuiNode, shown: string, base: Look, unit: number): Look[] {
  const source = textOf(node, "Text");
  if (!node.get("RichText") || source === shown) return [];
  const open = [base];
  return (source.match(/<!--.*?-->|<[^>]*>|[^<]+/gs) ?? []).flatMap((piece) => {
    const look = open[open.length - 1];
    if (piece.startsWith("</")) open.pop();
    else if (/^<(?!br|!).*[^/]>$/is.test(piece)) open.push(lookInside(piece, look, unit));
    else return Array<Look>(stripRichText(piece).length).fill(look);
    return [];
  });
}

function baseLook(brush: Brush, style: TextStyle, size: number): Look {
  const { node } = brush.box;
  const isHint = node.className === "TextBox" && textOf(node, "Text") === "";
  const opacity = opacityOf(node, "TextTransparency");
  const [stroke] = strokesOf(brush, true, size);
  return {
    face: style.face,
    isBold: style.face.isBold,
    isItalic: node.get<Font>("FontFace").style === 1,
    rules: [],
    color: node.get(isHint ? "PlaceholderColor3" : "TextColor3"),
    opacity,
    stroke: stroke
      ? {
          ...stroke,
          color: stroke.node.get("Color"),
          opacity: opacityOf(stroke.node, "Transparency"),
          gradient: gradientIn(stroke.node),
        }
      : {
          color: node.get("TextStrokeColor3"),
          opacity: opacity * opacityOf(node, "TextStrokeTransparency"),
          thickness: brush.zoom,
        },
  };
}

/** Gives what fills the letters, so that all strokes can go under all letters. */
function strokeRun(
  brush: Brush,
  { text, look }: Run,
  left: number,
  top: number,
  size: number,
): (() => void) | undefined {
  const { stroke, color, opacity } = look;
  const thickness = stroke && stroke.opacity > 0 ? Math.min(stroke.thickness, size) : 0;
  const margin = Math.ceil(thickness + size / 5) + 1;
  const area = [
    left - margin,
    top - margin,
    left + widthOf(text, look.face) * size + margin,
    top + size + margin,
  ] as const;
  if (brush.reach(area) === undefined) return undefined;
  const mask = maskOfText(text, look, size, margin);
  if (stroke && thickness > 0) {
    brush.fill(area, stroke.gradient, (x, y, pixel) =>
      pixel.set(...stroke.color, mask.grownAt(x - area[0], y - area[1], thickness) * stroke.opacity),
    );
  }
  return () =>
    brush.fill(area, gradientIn(brush.box.node), (x, y, pixel) =>
      pixel.set(color[0], color[1], color[2], mask.at(x - area[0], y - area[1]) * opacity),
    );
}

export function drawText(brush: Brush, style: TextStyle, { lines, lineHeight, bounds }: TextLayout): void {
  const { box, unit, zoom } = brush;
  const size = lineHeight * unit;
  if (!(size >= 1 && size <= MAX_PIXEL_SIZE)) return;
  const [left, top, right, bottom] = box.contentRect.map((edge, side) => (edge - box.rect[side % 2]) * zoom);
  const [across, down] = ["TextXAlignment", "TextYAlignment"].map(
    (property) => ({ Left: 0, Top: 0, Center: 0.5 })[itemOf(box.node, property)] ?? 1,
  );
  const base = baseLook(brush, style, size);
  const looks = looksOf(box.node, style.text, base, unit);
  const graphemes = box.node.get<number>("MaxVisibleGraphemes");
  const fills: ((() => void) | undefined)[] = [];
  let at = 0;
  for (const [index, { text, width }] of lines.entries()) {
    at = Math.max(at, style.text.indexOf(text, at));
    const runs: Run[] = [];
    for (const character of text) {
      const look = looks[at] ?? base;
      if (graphemes >= 0 && at >= graphemes) break;
      // Short runs keep a very long line from needing a mask of its whole length.
      const last = runs.at(-1);
      if (last?.look === look && last.text.length < 80) last.text += character;
      else runs.push({ text: character, look });
      at += character.length;
    }
    let pen = left + (right - left - width * unit) * across;
    const y = Math.round(top + (bottom - top - bounds[1] * unit) * down + index * size * style.lineSpacing);
    for (const run of runs) {
      fills.push(strokeRun(brush, run, Math.round(pen), y, size));
      pen += widthOf(run.text, style.face) * size;
    }
  }
  for (const fill of fills) fill?.();
}
