import type { Color3, Rect } from "../../core/values.js";
import { isA } from "../../reflection/index.js";
import type { Box } from "./box.js";
import { intersect } from "./geometry.js";
import { textOf } from "./node.js";
import { boxesAt, drawOrder, type Screen, screenArea } from "./screen.js";

export const PROBLEM_KINDS = [
  "off_screen",
  "unsafe_area",
  "clipped",
  "covered",
  "overlap",
  "empty",
  "text_overflow",
  "tiny_text",
  "low_contrast",
  "small_target",
] as const;
export type ProblemKind = (typeof PROBLEM_KINDS)[number];

export interface GuiProblem {
  kind: ProblemKind;
  box: Box;
  detail?: string;
  other?: Box;
}

export interface Viewing {
  screen: Screen;
  /** The least height of a line of text, and the least side of a button, at which they can be used. */
  smallestText: number;
  smallestTarget: number;
}

/** Rounding and hairline borders are no fault. */
const SLACK = 1.5;
const OVERLAP_SHARE = 0.2;
/** WCAG's least ratio for large text. */
const LEAST_CONTRAST = 3;
const NEARLY_OPAQUE = 0.1;

const isControl = ({ node }: Box): boolean => isA(node.className, "GuiButton") || node.className === "TextBox";
const showsText = (box: Box): boolean =>
  !!box.element.text?.text.trim() && box.node.get<number>("TextTransparency") < 1;
const showsImage = ({ node }: Box): boolean => node.className.startsWith("Image") && textOf(node, "Image") !== "";
const hasBackground = ({ node }: Box): boolean => node.get<number>("BackgroundTransparency") < 1;
const isOpaque = ({ node }: Box): boolean => node.get<number>("BackgroundTransparency") <= NEARLY_OPAQUE;
const carriesContent = (box: Box): boolean => isControl(box) || showsText(box);
const isSeen = (box: Box): boolean => carriesContent(box) || showsImage(box) || hasBackground(box);

function ancestorsOf(box: Box): Box[] {
  return box.parent ? [box.parent, ...ancestorsOf(box.parent)] : [];
}

function areRelated(a: Box, b: Box): boolean {
  return a === b || ancestorsOf(a).includes(b) || ancestorsOf(b).includes(a);
}

function areaOf([left, top, right, bottom]: Rect): number {
  return Math.max(0, right - left) * Math.max(0, bottom - top);
}

/** How far a rectangle reaches past another, and on which side. */
function excess(inner: Rect, outer: Rect): string | undefined {
  const amounts = inner.map((edge, side) => (side < 2 ? outer[side] - edge : edge - outer[side]));
  const worst = Math.max(...amounts);
  return worst > SLACK
    ? `${Math.round(worst)}px ${["left", "top", "right", "bottom"][amounts.indexOf(worst)]}`
    : undefined;
}

function luminance(color: Color3): number {
  const [red, green, blue] = color.map((value) =>
    value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** Finds what is wrong with laid-out ScreenGuis. It looks only at what is visible. */
export class GuiInspector {
  readonly boxes: Box[];
  readonly #collectors: readonly Box[];
  readonly #viewing: Viewing;

  constructor(collectors: readonly Box[], viewing: Viewing) {
    this.#collectors = collectors;
    this.#viewing = viewing;
    this.boxes = collectors.flatMap(drawOrder);
  }

  problems(): GuiProblem[] {
    const misplaced = new Set<Box>();
    const found: GuiProblem[] = [];
    for (const box of this.boxes) {
      // What is in a misplaced panel is misplaced with it.
      if (ancestorsOf(box).some((ancestor) => misplaced.has(ancestor))) continue;
      const placement = this.#placement(box);
      if (placement) misplaced.add(box);
      const checks = [
        placement,
        this.#emptiness(box),
        this.#cover(box),
        this.#textSize(box),
        this.#contrast(box),
        this.#target(box),
      ];
      found.push(...checks.filter((problem) => problem !== undefined));
    }
    const covered = new Set(found.filter(({ kind }) => kind === "covered").map(({ box }) => box));
    return [...found, ...this.#overlaps(covered)];
  }

  #placement(box: Box): GuiProblem | undefined {
    const isScrolled = ancestorsOf(box).some(({ node }) => node.className === "ScrollingFrame");
    if (!isSeen(box) || isScrolled) return undefined;
    const { screen } = this.#viewing;
    const whole = screenArea(screen, "None");
    // A backdrop may reach past every edge.
    const isBackdrop = !carriesContent(box) && excess(whole, box.rect) === undefined;
    const faults: [ProblemKind, string | undefined][] = [
      ["clipped", carriesContent(box) ? excess(box.rect, box.clip) : undefined],
      ["off_screen", isBackdrop ? undefined : excess(intersect(box.rect, box.clip), whole)],
      ["unsafe_area", carriesContent(box) ? excess(box.rect, screenArea(screen, "DeviceSafeInsets")) : undefined],
    ];
    const [kind, detail] = faults.find(([, amount]) => amount !== undefined) ?? [];
    return kind && { kind, box, detail };
  }

  #emptiness(box: Box): GuiProblem | undefined {
    const hasSize = areaOf(box.rect) >= 1;
    if (!hasSize && (carriesContent(box) || showsImage(box))) return { kind: "empty", box, detail: "no size" };
    const isBlank = !showsText(box) && !showsImage(box) && box.children.size === 0;
    return isBlank && isA(box.node.className, "GuiLabel") && !hasBackground(box)
      ? { kind: "empty", box, detail: "nothing to show" }
      : undefined;
  }

  #cover(box: Box): GuiProblem | undefined {
    if (!carriesContent(box)) return undefined;
    const stack = boxesAt(this.#collectors, box.center);
    const above = stack.slice(0, Math.max(0, stack.indexOf(box))).filter((other) => !areRelated(box, other));
    const blocker = isControl(box)
      ? above.find(({ node }) => node.get("Active") && node.get("Interactable"))
      : undefined;
    const other = blocker ?? above.find(isOpaque);
    return other && { kind: "covered", box, other, detail: blocker ? "clicks go to" : "hidden by" };
  }

  #textSize(box: Box): GuiProblem | undefined {
    if (!box.text || !showsText(box) || areaOf(box.rect) < 1) return undefined;
    if (!box.text.fits && !box.element.text?.truncates) return { kind: "text_overflow", box };
    const height = box.text.lineHeight * box.scale;
    return height < this.#viewing.smallestText
      ? { kind: "tiny_text", box, detail: `${Math.round(height)}px` }
      : undefined;
  }

  #contrast(box: Box): GuiProblem | undefined {
    const isOutlined = (): boolean =>
      box.element.modifier("UIStroke") !== undefined || box.node.get<number>("TextStrokeTransparency") < 0.8;
    if (!showsText(box) || textOf(box.node, "Text") === "" || box.node.get("RichText") || isOutlined())
      return undefined;
    const stack = boxesAt(this.#collectors, box.center);
    const behind = stack.slice(stack.indexOf(box)).find((other) => hasBackground(other) || showsImage(other));
    // Over a picture, a gradient or the game itself, the colour behind is not known.
    if (!behind || !isOpaque(behind) || showsImage(behind) || behind.element.modifier("UIGradient")) return undefined;
    const [darker, lighter] = [box.node.get<Color3>("TextColor3"), behind.node.get<Color3>("BackgroundColor3")]
      .map(luminance)
      .sort((a, b) => a - b);
    const ratio = (lighter + 0.05) / (darker + 0.05);
    return ratio < LEAST_CONTRAST ? { kind: "low_contrast", box, detail: `${ratio.toFixed(1)}:1` } : undefined;
  }

  #target(box: Box): GuiProblem | undefined {
    const [width, height] = box.size.map((length) => Math.round(Math.abs(length)));
    const isSmall = isControl(box) && width * height > 0 && Math.min(width, height) < this.#viewing.smallestTarget;
    return isSmall ? { kind: "small_target", box, detail: `${width}x${height}` } : undefined;
  }

  #overlaps(covered: ReadonlySet<Box>): GuiProblem[] {
    const shown = this.boxes
      .filter((box) => carriesContent(box) && !covered.has(box))
      .map((box) => ({ box, rect: intersect(box.rect, box.clip) }))
      .filter(({ rect }) => areaOf(rect) >= 1)
      .sort((a, b) => a.rect[1] - b.rect[1]);
    const found: GuiProblem[] = [];
    shown.forEach(({ box, rect }, index) => {
      for (let next = index + 1; next < shown.length && shown[next].rect[1] < rect[3]; next++) {
        const other = shown[next];
        const share = areaOf(intersect(rect, other.rect)) / Math.min(areaOf(rect), areaOf(other.rect));
        // The same text twice is a drop shadow, and a label over a button is its caption.
        const isIntended =
          isControl(box) !== isControl(other.box)
            ? !(showsText(box) && showsText(other.box))
            : !isControl(box) && box.element.text?.text === other.box.element.text?.text;
        if (share < OVERLAP_SHARE || isIntended || areRelated(box, other.box)) continue;
        found.push({ kind: "overlap", box, other: other.box, detail: "with" });
        break;
      }
    });
    return found;
  }
}
