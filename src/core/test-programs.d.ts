// What `run_test` exchanges with the programs in plugin/src/programs. `Ref` is an instance: itself there, tagged here.

export interface FoundSpec<Ref> {
  script: Ref;
  /** As Luau's errors give it. */
  name: string;
  /** Set when the spec is Jest's: the parent of its `jest.config`. */
  jestProject?: Ref;
}

export interface FoundTests<Ref> {
  specs: FoundSpec<Ref>[];
  testEz?: Ref;
  jest?: Ref;
}

export interface SpecRequest<Ref> {
  framework: Ref;
  specs: FoundSpec<Ref>[];
  /** In lower case. */
  filter: string;
  /** How long one test may wait. */
  seconds: number;
  /** The field of `shared` for a function that gives the cases so far, in case the run is stopped. */
  progressKey: string;
}

export interface SpecCase {
  spec: string;
  /** The `describe` phrases, then the test's own. Empty for a spec that did not load. */
  names: string[];
  status: "waiting" | "running" | "passed" | "failed" | "skipped";
  /** Where the test's function starts, as `script:line`. */
  definedAt?: string;
  seconds?: number;
  /** A message, followed by its traceback. */
  error?: string;
}
