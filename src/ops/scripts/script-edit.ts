import * as z from "zod";
import { address, dryRun } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { applyEdits } from "./edits.js";
import {
  formatWritten,
  previewScripts,
  readForWrite,
  retryIfOvertaken,
  writeScripts,
  writtenScript,
} from "./writing.js";

const SHOWN_CHANGES = 20;

const edit = z.strictObject({
  old: z.string().min(1).optional(),
  all: z.boolean().optional(),
  start_line: z.number().int().min(1).optional(),
  end_line: z.number().int().min(1).optional(),
  after_line: z.number().int().min(0).optional(),
  new: z.string(),
});

export const scriptEdit = defineOperation({
  name: "script_edit",
  group: "core",
  summary: "Edit a script by exact old text or by lines, all or nothing. Every edit refers to the original text.",
  details: `Each edit is \`{old, new}\` (\`old\` must occur once, unless \`all\`), \`{start_line, end_line, new}\` (replaces \
whole lines; an empty \`new\` deletes them) or \`{after_line, new}\` (inserts; 0 is the top). Edits may not overlap. LF and \
CRLF match each other, and new text takes the script's line ends. With \`revision\`, the edit is refused if the text has \
changed since. Syntax errors in the result are reported.`,
  effect: "write",
  input: z.object({ target: address, edits: z.array(edit).min(1), revision: z.string().optional(), dry_run: dryRun }),
  output: writtenScript.extend({ changed_lines: z.array(z.number()) }),
  positional: ["target"],
  examples: [
    {
      title: "Replace text",
      args: { target: "ServerScriptService.Main", edits: [{ old: "SPEED = 16", new: "SPEED = 24" }] },
    },
    {
      title: "Insert a line and delete three",
      args: {
        target: "ServerScriptService.Main",
        edits: [
          { after_line: 0, new: "--!strict" },
          { start_line: 10, end_line: 12, new: "" },
        ],
      },
    },
  ],
  async run({ target, edits, revision, dry_run }, context) {
    const place = await context.place();
    return retryIfOvertaken(context.signal, async () => {
      const { session, script } = await readForWrite(place, target, revision);
      const { source, changedLines } = applyEdits(script.source, edits);
      const [written] = await (dry_run ? previewScripts : writeScripts)(context, place, [{ script, source }], session);
      return { ...written, changed_lines: written.changed ? changedLines : [] };
    });
  },
  render({ changed_lines: lines, ...script }, { dry_run }) {
    const where =
      lines.slice(0, SHOWN_CHANGES).join(", ") + (lines.length > SHOWN_CHANGES ? ` (${lines.length} in all)` : "");
    return formatWritten(script, `${dry_run ? "Would edit" : "Edited"} line ${where} of`);
  },
});
