import * as z from "zod";
import { filePath } from "../arguments.js";
import { defineOperation } from "../operation.js";

export const placeOpen = defineOperation({
  name: "place_open",
  group: "core",
  unlisted: true,
  summary: "Open a place, model or Rojo project with no Studio; it becomes your place. No path: a fresh baseplate.",
  details:
    "The file changes only on `place_save`. Clients that open the same file share one place. The reply names any recovery file: edits to this file that an earlier client left unsaved.",
  effect: "read",
  placeless: true,
  input: z.object({ path: filePath.optional() }),
  positional: ["path"],
  output: z.object({
    id: z.string(),
    name: z.string(),
    wasOpen: z.boolean(),
    recoveryFiles: z.array(z.string()),
  }),
  examples: [{ title: "Open a place file", args: { path: "game.rbxl" } }],
  async run({ path }, context) {
    const { place, ...rest } = await context.places.open(path);
    return { id: place.label.id, name: place.label.name, ...rest };
  },
  render: ({ id, name, wasOpen, recoveryFiles }) =>
    [
      `${wasOpen ? "joined the already open" : "opened"} ${JSON.stringify(name)} headless, id ${id}`,
      ...recoveryFiles.map((file) => `earlier unsaved edits are in ${JSON.stringify(file)}`),
    ].join("\n"),
});
