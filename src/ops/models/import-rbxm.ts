import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { type InstanceId, type StoredString, textOfString } from "../../core/values.js";
import type { Store } from "../../dom/store.js";
import { RISK_KINDS, SEVERITIES } from "../../luau/analysis/risk.js";
import { counted } from "../../text/lists.js";
import { formatInstance, formatName } from "../../text/values.js";
import { address, filePath } from "../arguments.js";
import { defineOperation } from "../operation.js";
import { modelInsert } from "./calls.js";

const MOST_RISKS_IN_REFUSAL = 10;

const risk = z.object({
  script: z.string(),
  line: z.number(),
  kind: z.enum(RISK_KINDS),
  severity: z.enum(SEVERITIES),
  reason: z.string(),
});
type Risk = z.output<typeof risk>;

function formatRisk({ script, line, severity, kind, reason }: Risk): string {
  return `${script}:${line} ${severity} ${kind}: ${reason}`;
}

function pathIn(store: Store, id: InstanceId): string {
  const names: string[] = [];
  for (let at = id; at !== store.root; at = store.parent(at)) names.unshift(formatName(store.name(at)));
  return names.join(".");
}

async function scan(store: Store, ids: InstanceId[]): Promise<{ scripts: number; risks: Risk[] }> {
  const { scanScripts } = await import("../../luau/analysis/scan.js");
  const scripts = ids.flatMap((id) => {
    const source = store.get(id, "Source", "ProtectedString") as StoredString | undefined;
    return source === undefined ? [] : [{ script: pathIn(store, id), source: textOfString(source) }];
  });
  const risks = scanScripts(scripts).flatMap(({ script, risks }) => risks.map((found) => ({ script, ...found })));
  // Code that is loaded from an asset cannot be read here.
  for (const id of ids) {
    if (!store.get(id, "LinkedSource", "ContentId")) continue;
    const reason = "takes its code from an asset (LinkedSource)";
    risks.push({ script: pathIn(store, id), line: 1, kind: "load_asset", severity: "high", reason });
  }
  return { scripts: scripts.length, risks };
}

function refuseHighRisks(risks: Risk[]): void {
  const high = risks.filter(({ severity }) => severity === "high");
  if (high.length === 0) return;
  const listed = high.slice(0, MOST_RISKS_IN_REFUSAL).map(formatRisk).join("\n");
  throw new StudlinkError(
    "refused",
    `Nothing was imported: the model has ${counted(high.length, "high risk")}.\n${listed}`,
    {
      hint: "If you trust the code, pass allow_risky: true.",
    },
  );
}

export const importRbxm = defineOperation({
  name: "import_rbxm",
  group: "building",
  summary: "Insert a model file (.rbxm, .rbxmx) as one undo step, after scanning its scripts for risky code.",
  details: `The scan is that of \`script_scan\`, and runs before anything enters the place. A high risk refuses the import
unless \`allow_risky\` is given; lower ones are listed. A scan cannot prove that code is safe. Each import is a new copy
whose references point inside itself. \`scan_only\` needs no place.`,
  effect: "write",
  onlyReads: ({ scan_only }) => scan_only === true,
  input: z.object({
    path: filePath,
    parent: address.default("Workspace"),
    scan_only: z.boolean().optional(),
    allow_risky: z.boolean().optional(),
  }),
  output: z.object({
    imported: modelInsert.output,
    instances: z.number(),
    scripts: z.number(),
    risks: z.array(risk),
  }),
  positional: ["path", "parent"],
  examples: [
    { title: "Import a model", args: { path: "house.rbxm", parent: "Workspace" } },
    { title: "Only look at its code", args: { path: "free-model.rbxm", scan_only: true } },
  ],
  async run({ path, parent, scan_only, allow_risky }, context) {
    const { openDocument, serialize } = await import("../../formats/document.js");
    const { store, kind } = await openDocument(path);
    const ids = store.descendants(store.root);
    const scanned = { instances: ids.length, ...(await scan(store, ids)) };
    if (scan_only) return { imported: [], ...scanned };
    if (kind === "place") {
      throw new StudlinkError("bad_input", `${path} is a place, not a model.`, {
        hint: "Open it with place_open, and export the parts that you want with export_rbxm.",
      });
    }
    if (ids.length === 0) throw new StudlinkError("bad_file", `${path} holds no instances.`);
    if (!allow_risky) refuseHighRisks(scanned.risks);
    // Written anew, so that Studio gets exactly what was scanned.
    const data = serialize(store, { format: "rbxm", roots: store.children(store.root) }).toString("base64");
    return { imported: await (await context.place()).call(modelInsert, { data, parent }), ...scanned };
  },
  render: ({ imported, instances, scripts, risks }) =>
    [
      ...imported.map((root) => `imported ${formatInstance(root)}${root.path === undefined ? ` @${root.ref}` : ""}`),
      `${counted(instances, "instance")}, ${counted(scripts, "script")}, ${counted(risks.length, "risk")}`,
      ...risks.map(formatRisk),
    ].join("\n"),
});
