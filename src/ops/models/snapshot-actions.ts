import { StudlinkError } from "../../core/errors.js";
import { NO_INSTANCE } from "../../core/values.js";
import { isEmptyDiff, type StoreDiff } from "../../dom/diff/index.js";
import { Store } from "../../dom/store.js";
import { quote } from "../../text/values.js";
import type { Place } from "../context.js";
import { withTransaction } from "../editing/transaction.js";
import { reportDiff } from "../files/build-report.js";
import { type Capture, capturePlace, describeGaps } from "./capture.js";
import { applyDiff, diffPlaces } from "./patch.js";
import type { SnapshotInput, SnapshotResult } from "./snapshot.js";
import {
  deleteSnapshot,
  findSnapshot,
  hasSnapshot,
  listSnapshots,
  readSnapshot,
  type SnapshotRecord,
  writeSnapshot,
} from "./snapshot-files.js";
import { snapshotInfo } from "./snapshot-info.js";

const SAFETY_SNAPSHOTS_KEPT = 10;

function save(place: Place, capture: Capture, name: string, automatic?: true): Promise<SnapshotRecord> {
  const { store, top, parent } = capture;
  const where = {
    place: place.label.name,
    dataModel: place.label.id,
    target: top.path,
    ref: top.ref,
    parent: parent.path,
  };
  return writeSnapshot(store, { name, ...where, automatic });
}

async function saveSafety(place: Place, capture: Capture): Promise<string> {
  const earlier = listSnapshots().filter((known) => known.automatic && known.place === place.label.name);
  let number = Number(/\d+$/.exec(earlier[0]?.name ?? "")?.[0] ?? 0) + 1;
  while (hasSnapshot(place.label.name, `before-restore-${number}`)) number++;
  const { name } = await save(place, capture, `before-restore-${number}`, true);
  for (const old of earlier.slice(SAFETY_SNAPSHOTS_KEPT - 1)) deleteSnapshot(old);
  return name;
}

/** What the snapshot is of, as it is now. It may have been renamed, moved or deleted. */
async function captureCounterpart(place: Place, saved: SnapshotRecord): Promise<Capture> {
  for (const address of saved.dataModel === place.label.id ? [saved.ref, saved.target] : [saved.target]) {
    try {
      return await capturePlace(place, address);
    } catch (thrown) {
      if (StudlinkError.from(thrown).code !== "not_found") throw thrown;
    }
  }
  const top = { ref: saved.ref, path: saved.target };
  const parent = { ref: saved.parent, path: saved.parent };
  return { store: new Store(), isWholePlace: false, fixed: new Set(), top, parent, leftOut: [] };
}

function topClassOf(store: Store, isWholePlace: boolean): string | undefined {
  const top = isWholePlace ? store.root : store.firstChild(store.root);
  return top === NO_INSTANCE ? undefined : store.className(top);
}

async function captureNow(place: Place, saved: SnapshotRecord, store: Store, target?: string): Promise<Capture> {
  const now = await (target === undefined ? captureCounterpart(place, saved) : capturePlace(place, target));
  const [was, is] = [topClassOf(store, saved.target === "game"), topClassOf(now.store, now.isWholePlace)];
  if (was !== undefined && is !== undefined && was !== is) {
    throw new StudlinkError(
      "bad_input",
      `The snapshot is of a ${was} (${saved.target}), but ${now.top.path} is a ${is}.`,
    );
  }
  return now;
}

function countOf({ added, removed, changed }: StoreDiff): NonNullable<SnapshotResult["restored"]>["counts"] {
  return { added: added.length, removed: removed.length, changed: changed.length };
}

async function restore(
  place: Place,
  saved: SnapshotRecord,
  { target, dry_run }: SnapshotInput,
): Promise<SnapshotResult> {
  const wanted = readSnapshot(saved);
  if (dry_run) {
    const now = await captureNow(place, saved, wanted, target);
    return { snapshots: [], diff: reportDiff(diffPlaces(now.store, wanted)) };
  }
  return withTransaction(place, async (inside) => {
    const now = await captureNow(inside, saved, wanted, target);
    const diff = diffPlaces(now.store, wanted);
    const counts = countOf(diff);
    if (isEmptyDiff(diff)) return { snapshots: [], restored: { counts, replaced: 0, skipped: [] } };
    const safety = await saveSafety(place, now);
    const applied = await applyDiff(inside, now, diff);
    const compare = async (): Promise<[Capture, StoreDiff]> => {
      const after = await captureNow(inside, saved, wanted, target && now.top.path);
      return [after, diffPlaces(after.store, wanted)];
    };
    let [after, left] = await compare();
    // A joint moves its parts when it is restored. With every joint right, the parts can be put back.
    if (left.changed.some(({ properties }) => properties.some(({ name }) => name === "CFrame"))) {
      await applyDiff(inside, after, left);
      [after, left] = await compare();
    }
    const stillDiffers = isEmptyDiff(left) ? undefined : reportDiff(left);
    return { snapshots: [], restored: { counts, safety, ...applied }, diff: stillDiffers };
  });
}

export async function runSnapshotAction(place: Place, input: SnapshotInput): Promise<SnapshotResult> {
  const { action, name, target, against, overwrite } = input;
  const owner = input.from_place ?? place.label.name;
  if (action === "list") {
    return { snapshots: listSnapshots().flatMap((known) => (known.place === owner ? snapshotInfo.parse(known) : [])) };
  }
  if (name === undefined) throw new StudlinkError("bad_input", `snapshot ${action} needs a name.`);
  if (input.dry_run && action !== "restore") throw new StudlinkError("bad_input", "dry_run goes only with restore.");
  if (action === "save") {
    if (!overwrite && hasSnapshot(place.label.name, name)) {
      throw new StudlinkError("refused", `There is already a snapshot ${quote(name)}.`, {
        hint: "Choose another name, or pass overwrite: true.",
      });
    }
    const capture = await capturePlace(place, target);
    return { snapshots: [snapshotInfo.parse(await save(place, capture, name))], notCopied: describeGaps(capture) };
  }
  const saved = findSnapshot(owner, name);
  if (action === "restore") return restore(place, saved, input);
  if (action === "delete") {
    deleteSnapshot(saved);
    return { snapshots: [snapshotInfo.parse(saved)] };
  }
  const before = readSnapshot(saved);
  const after =
    against === undefined
      ? (await captureNow(place, saved, before, target)).store
      : readSnapshot(findSnapshot(owner, against));
  return { snapshots: [], diff: reportDiff(diffPlaces(before, after)) };
}
