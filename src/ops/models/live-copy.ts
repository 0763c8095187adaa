import { serializeLosslessly } from "../../formats/document.js";
import type { Place } from "../context.js";
import { capturePlace, describeGaps } from "./capture.js";

/** A live place as the bytes of a place file, with a line for each kind of thing that the plugin could not copy. */
export async function copyLivePlace(place: Place): Promise<{ file: Buffer; notCopied: string[] }> {
  const capture = await capturePlace(place);
  return { file: serializeLosslessly(capture.store, "place"), notCopied: describeGaps(capture) };
}
