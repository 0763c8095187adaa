/** One thing that the plugin relies on. It fails by throwing, and may return a fact worth showing in the report. */
export type Probe = (tools: ProbeTools) => unknown;

/** The default export of a file under `probes`: each key states what should hold. */
export type Probes = Record<string, Probe>;

export interface ProbeTools {
  /** An unparented folder of the probe's own. It is destroyed afterwards, with all that is in it. */
  readonly scratch: Folder;
  /** Runs after the probe, however it ends; the last one added runs first. */
  readonly cleanUp: (action: () => void) => void;
}

export class Skipped {
  constructor(readonly reason: string) {}
}

/** Ends a probe that cannot be tried here, such as one that needs edit mode. */
export function skip(reason: string): never {
  throw new Skipped(reason);
}

export function expectEqual(actual: unknown, expected: unknown, what = "the value"): void {
  if (actual !== expected) error(`${what} is ${actual}, not ${expected}`, 0);
}

/** Returns the error's message. */
export function expectError(action: () => unknown, what = "the call"): string {
  const [succeeded, problem] = pcall(action);
  if (succeeded) error(`${what} raised no error`, 0);
  return tostring(problem);
}

/** Yields until the condition holds. The probe's own time limit ends the wait. */
export function waitUntil(condition: () => boolean): void {
  while (!condition()) task.wait();
}
