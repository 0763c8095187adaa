import * as z from "zod";
import { counted } from "../../text/lists.js";
import { defineOperation } from "../operation.js";
import { targets } from "../values.js";

const MOST_OF_A_KIND = 15;
const KINDS = ["missing", "wiring", "silent", "loud", "duplicate"] as const;

const output = z.object({
  sounds: z.number(),
  findings: z.array(z.object({ kind: z.enum(KINDS), address: z.string(), reason: z.string() })),
});

function render({ sounds, findings }: z.output<typeof output>): string {
  const lines = KINDS.flatMap((kind) => {
    const found = findings.filter((finding) => finding.kind === kind);
    const shown = found.slice(0, MOST_OF_A_KIND).map(({ address, reason }) => `${kind} ${address}: ${reason}`);
    return found.length > shown.length ? [...shown, `${kind}: and ${found.length - shown.length} more`] : shown;
  });
  return [`${counted(sounds, "sound")}, ${counted(findings.length, "finding")}`, ...lines].join("\n");
}

export const audioReport = defineOperation({
  name: "audio_report",
  group: "media",
  summary: "Find missing, silent, loud and duplicated sounds, and broken wiring.",
  details: `It reads properties and fetches no audio, so it cannot tell that an asset is private or deleted. Loud is a \
Volume above 2, after the sound's groups.`,
  effect: "read",
  input: z.object({ target: targets.optional() }),
  output,
  positional: ["target"],
  examples: [{ title: "The whole place", args: {} }],
  render,
});
