import { readableText } from "../../shared/utf8";
import { type Probe, Skipped } from "./probe";

export interface ProbeOutcome {
  outcome: "pass" | "fail" | "skip";
  note?: string;
}

const TIME_LIMIT_SECONDS = 10;

function noted(outcome: ProbeOutcome["outcome"], note: unknown): ProbeOutcome {
  return { outcome, note: note === undefined ? undefined : readableText(tostring(note).sub(1, 300)) };
}

/** Runs a probe on a thread of its own, so that one that never returns is a failure and not a hang. Yields. */
export function runProbe(probe: Probe, isCancelled: () => boolean): ProbeOutcome {
  const scratch = new Instance("Folder");
  scratch.Name = "StudlinkSelftest";
  const cleanUps: (() => void)[] = [() => scratch.Destroy()];
  let result: ProbeOutcome | undefined;
  const thread = task.spawn(() => {
    const [passed, value] = pcall(probe, { scratch, cleanUp: (action) => cleanUps.unshift(action) });
    result = value instanceof Skipped ? noted("skip", value.reason) : noted(passed ? "pass" : "fail", value);
  });

  const deadline = os.clock() + TIME_LIMIT_SECONDS;
  while (result === undefined && os.clock() < deadline && !isCancelled()) task.wait();
  if (result === undefined) pcall(() => task.cancel(thread));
  for (const action of cleanUps) {
    const [isClean, problem] = pcall(action);
    if (!isClean && result?.outcome !== "fail") result = noted("fail", `its clean-up failed: ${problem}`);
  }
  return result ?? noted("fail", `it did not end within ${TIME_LIMIT_SECONDS} s`);
}
