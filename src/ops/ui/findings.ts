import * as z from "zod";
import { counted } from "../../text/lists.js";

const guiFinding = z.object({
  kind: z.string(),
  target: z.string(),
  detail: z.string().optional(),
  other: z.string().optional(),
  /** Where it occurs. The detail is that of the first. */
  devices: z.array(z.string()).optional(),
});

export const guiReport = z.object({
  screens: z.array(z.string()),
  elements: z.number(),
  findings: z.array(guiFinding),
});
export type GuiReport = z.output<typeof guiReport>;

const SCREENS_NAMED = 6;

function someOf(screens: string[], devices: string[]): string {
  const spared = screens.filter((screen) => !devices.includes(screen));
  if (spared.length === 0) return "all";
  return spared.length < devices.length / 2 ? `all but ${spared.join(", ")}` : devices.join(", ");
}

export function renderReport({ screens, elements, findings }: GuiReport): string {
  const lines = findings.map(({ kind, target, detail, other, devices }) => {
    const where = devices && `on ${someOf(screens, devices)}`;
    return [kind, target, detail, other, where].filter(Boolean).join(" ");
  });
  const total = `${counted(findings.length, "problem")} in ${counted(elements, "visible element")} on ${screens.length > SCREENS_NAMED ? `${screens.length} screens` : screens.join(", ")}`;
  return [...lines, total].join("\n");
}
