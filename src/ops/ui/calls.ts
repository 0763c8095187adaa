import * as z from "zod";
import { placePatch } from "../models/calls.js";
import { definePluginCall } from "../operation.js";

export const screenGuis = definePluginCall({
  handler: "screen_guis",
  writes: false,
  input: z.object({ target: z.string().optional(), disabledToo: z.boolean().optional() }),
  output: z.object({ refs: z.array(z.string()), width: z.number(), height: z.number() }),
});

/** The address of each location, in order. */
export const placeLocate = definePluginCall({
  handler: "place_locate",
  writes: false,
  input: z.object({ locations: placePatch.input.shape.locations, wanted: z.array(z.number()) }),
  output: z.array(z.string()),
});

export const emulatedDevice = z.object({
  id: z.string(),
  name: z.string(),
  form: z.string(),
  width: z.number(),
  height: z.number(),
});

/** Each device with the viewport that Studio's emulator really gives it. With no names, a spread of them. */
export const devicesMeasure = definePluginCall({
  handler: "devices_measure",
  writes: false,
  input: z.object({ names: z.array(z.string()).optional(), portrait: z.boolean() }),
  output: z.array(emulatedDevice),
});
