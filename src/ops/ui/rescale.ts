import { StudlinkError } from "../../core/errors.js";
import type { Vector2 } from "../../core/values.js";
import { Autoscaler } from "../../scene/gui/autoscale.js";
import type { Box, Screen } from "../../scene/gui/index.js";
import type { Place } from "../context.js";
import { applyDiff, diffPlaces } from "../models/patch.js";
import type { Rescaled } from "./autoscale.js";
import { screenGuis } from "./calls.js";
import { captureGuis, layOutGuis } from "./captured-guis.js";

const LARGEST_MOVE = 1;

function everyBox(box: Box): Box[] {
  return [box, ...[...box.children.values()].flatMap(everyBox)];
}

function largestMove(before: Box[], after: Box[]): { pixels: number; name: string } {
  const moved = after.flatMap(everyBox);
  const moves = before.flatMap(everyBox).map((box, index) => ({
    pixels: Math.max(...box.rect.map((edge, side) => Math.abs(edge - moved[index].rect[side]))),
    name: box.element.name,
  }));
  return moves.reduce((worst, move) => (move.pixels > worst.pixels ? move : worst));
}

/** A patch applies to one captured subtree, so each ScreenGui is converted by itself. */
export async function rescale(
  place: Place,
  target: string | undefined,
  design: Vector2 | undefined,
  isDryRun: boolean,
): Promise<Rescaled> {
  const { refs, width, height } = await place.call(screenGuis, { target, disabledToo: true });
  const screen: Screen = { size: design ?? [width, height], deviceInsets: [0, 0, 0, 0] };
  const result: Rescaled = {
    design: [...screen.size],
    changed: 0,
    added: 0,
    skipped: { layout: 0, scrolling: 0, automatic: 0 },
    largestMove: 0,
  };
  for (const ref of refs.length > 0 ? refs : [target]) {
    const { capture } = await captureGuis(place, ref);
    const wanted = capture.store.copy();
    const before = layOutGuis(capture.store, screen);
    new Autoscaler(wanted, result.skipped).convertInside(before[0]);
    const { pixels, name } = largestMove(before, layOutGuis(wanted, screen));
    if (pixels > LARGEST_MOVE) {
      throw new StudlinkError(
        "failed",
        `Converting would move ${JSON.stringify(name)} by ${pixels.toFixed(1)} px, so nothing was changed.`,
      );
    }
    const diff = diffPlaces(capture.store, wanted);
    if (!isDryRun) await applyDiff(place, capture, diff);
    result.changed += diff.changed.length;
    result.added += diff.added.length;
    result.largestMove = Math.max(result.largestMove, pixels);
  }
  return result;
}
