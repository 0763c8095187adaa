import * as z from "zod";
import type { Image } from "../../core/hub-protocol.js";
import { VIEWS, type ViewName } from "../../scene/render/camera.js";

export const point = z.array(z.number()).length(3);
export const viewName = z.enum(Object.keys(VIEWS) as [ViewName, ...ViewName[]]);

/** `data` is base64. */
export const inlineImage = z.object({ mimeType: z.string(), data: z.string(), width: z.number(), height: z.number() });
export type InlineImage = z.output<typeof inlineImage>;

export function imagesOf({ image }: { image?: InlineImage }): Image[] {
  return image ? [{ mimeType: image.mimeType, data: image.data }] : [];
}
