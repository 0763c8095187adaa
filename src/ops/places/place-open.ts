import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { filePath } from "../arguments.js";
import { defineOperation } from "../operation.js";

export const placeOpen = defineOperation({
  name: "place_open",
  group: "core",
  unlisted: true,
  summary: "Open a place, model or Rojo project with no Studio; it becomes your place. No path: a fresh baseplate.",
  details:
    "The file changes only on `place_save`. Clients that open the same file share one place. The reply names any recovery file: edits to this file that an earlier client left unsaved. A copy lets you try things without touching Studio. It never becomes your place, so name it with `studio`; the reply says what the plugin could not copy.",
  effect: "read",
  input: z.object({
    path: filePath.optional(),
    copy: z.boolean().optional().describe("Open a headless copy of the live place instead"),
  }),
  positional: ["path"],
  output: z.object({
    id: z.string(),
    name: z.string(),
    wasOpen: z.boolean(),
    recoveryFiles: z.array(z.string()),
    /** Present for a copy. */
    notCopied: z.array(z.string()).optional(),
  }),
  examples: [
    { title: "Open a place file", args: { path: "game.rbxl" } },
    { title: "Copy the place that is open in Studio", args: { copy: true } },
  ],
  async run({ path, copy }, context) {
    context.progress("opening the place");
    if (!copy) {
      const { place, ...rest } = await context.places.open(path);
      return { id: place.label.id, name: place.label.name, ...rest };
    }
    if (path !== undefined) throw new StudlinkError("bad_input", "copy takes no path: it copies an open place.");
    const { copyLivePlace } = await import("../models/live-copy.js");
    const original = await context.place();
    const { file, notCopied } = await copyLivePlace(original);
    const { label } = await context.places.openCopy(file, `${original.label.name} (copy)`);
    return { id: label.id, name: label.name, wasOpen: false, recoveryFiles: [], notCopied };
  },
  render: ({ id, name, wasOpen, recoveryFiles, notCopied }) =>
    [
      `${wasOpen ? "joined the already open" : "opened"} ${JSON.stringify(name)} headless, id ${id}`,
      ...recoveryFiles.map((file) => `earlier unsaved edits are in ${JSON.stringify(file)}`),
      ...(notCopied ? [`Your place is still the original: reach the copy with studio "${id}".`, ...notCopied] : []),
    ].join("\n"),
});
