import * as z from "zod";
import { defineOperation } from "../operation.js";
import { headlessPlace } from "./headless.js";

export const placeClose = defineOperation({
  name: "place_close",
  group: "core",
  unlisted: true,
  summary: "Close a headless place. Unsaved edits need discard.",
  details: "A place that another client also opened stays open for that client, with its edits.",
  effect: "destructive",
  onlyReads: ({ discard }) => !discard,
  input: z.object({ discard: z.boolean().optional() }),
  output: z.object({ closed: z.boolean() }),
  examples: [{ title: "Close and drop the edits", args: { discard: true } }],
  async run({ discard = false }, context) {
    const place = await headlessPlace(context, "close");
    return { closed: await place.release({ discard }) };
  },
  render: ({ closed }) => (closed ? "closed" : "left; it stays open for another client"),
});
