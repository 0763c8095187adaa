import type { SpecCase, SpecRequest } from "../../../src/core/test-programs";

interface PlanNode {
  phrase: string;
  /** In some versions of TestEZ, hooks are nodes too. */
  type: "Describe" | "It" | "BeforeAll" | "AfterAll" | "BeforeEach" | "AfterEach";
  /** Missing on the node that stands for a failed `beforeAll` or `afterAll`. */
  children?: PlanNode[];
  callback?: (context: unknown) => void;
  loadError?: string;
}

interface ResultNode {
  planNode: PlanNode;
  children: ResultNode[];
  errors: string[];
  status?: "Success" | "Failure" | "Skipped";
}

interface PlanModule {
  method: unknown;
  /** From the spec outwards. */
  path: string[];
  pathStringForSorting: string;
}

interface TestEz {
  TestPlanner: { createPlan: (modules: PlanModule[], pattern: undefined, environment: unknown) => PlanNode };
  TestRunner: { runPlan: (plan: PlanNode) => ResultNode };
  TestSession: { new: (plan: PlanNode) => { results: ResultNode } };
}

type Position = Pick<SpecCase, "spec" | "names">;

const SHARED_SPEC = "init.spec";

const cases: SpecCase[] = [];
const positions = new Map<PlanNode, Position>();
const tests = new Map<PlanNode, SpecCase>();
/** The name of each spec by the phrases that lead to it. */
const specsByPath = new Map<string, string>();
const chosen = new Set<string>();
let onProgress = (): void => {};

function withTrace(thrown: unknown): string {
  return debug.traceback(tostring(thrown), 2);
}

/** A spec that does not load is one failure, where TestEZ's own bootstrap would end the whole run. */
function load(spec: Instance): PlanModule | undefined {
  const name = spec.GetFullName();
  const [loaded, method] = xpcall(() => require(spec as ModuleScript), withTrace);
  if (!loaded || !typeIs(method, "function")) {
    const problem = loaded ? "A TestEZ spec must return a function." : tostring(method);
    cases.push({ spec: name, names: [], status: "failed", error: problem });
    return undefined;
  }
  const path: string[] = [];
  let key = "";
  for (let at = spec.Name === SHARED_SPEC ? spec.Parent : spec; at !== undefined && at !== game; at = at.Parent) {
    const [phrase] = at.Name.gsub("%.spec$", "");
    path.push(phrase);
    key = `\n${phrase}${key}`;
  }
  specsByPath.set(key, name);
  return { method, path, pathStringForSorting: key.lower() };
}

/** Those above the chosen specs come too, since their hooks apply to everything below them. */
function withSharedSpecs(specs: Instance[]): Instance[] {
  const all = new Set(specs);
  const ordered = [...specs];
  for (const spec of specs) {
    for (let at = spec.Parent; at !== undefined; at = at.Parent) {
      const above = at.FindFirstChild(SHARED_SPEC);
      if (above === undefined || all.has(above) || !above.IsA("ModuleScript")) continue;
      all.add(above);
      ordered.push(above);
    }
  }
  return ordered;
}

function watch(node: PlanNode, position: Position): void {
  const test: SpecCase = { ...position, status: "waiting" };
  cases.push(test);
  tests.set(node, test);
  const callback = node.callback;
  if (!typeIs(callback, "function")) return;
  const [source, line] = debug.info(callback, "sl");
  test.definedAt = `${source}:${line}`;
  const { clock } = os;
  // It stays on TestEZ's thread, since tests look at their own stack.
  const watched = (context: unknown): void => {
    const start = clock();
    test.status = "running";
    onProgress();
    callback(context);
    test.seconds = clock() - start;
  };
  // TestEZ puts `expect` and `fail` in the environment of the function that it is about to call.
  setfenv(watched, getfenv(callback));
  node.callback = watched;
}

function isHook(node: PlanNode): boolean {
  return node.type !== "Describe" && node.type !== "It";
}

/** Keeps the hooks, and the other children that pass. Says whether any of those are left. */
function keepChildren(parent: PlanNode, isKept: (node: PlanNode) => boolean): boolean {
  parent.children = (parent.children ?? []).filter((node) => isHook(node) || isKept(node));
  return !parent.children.every(isHook);
}

/** Drops what was not asked for, so that its hooks do not run either. Says whether anything is left. */
function prune(parent: PlanNode, key: string, outer: Position, filter: string): boolean {
  return keepChildren(parent, (node) => {
    const ownKey = `${key}\n${node.phrase}`;
    const spec = node.type === "Describe" ? specsByPath.get(ownKey) : undefined;
    const position = spec === undefined ? { ...outer, names: [...outer.names, node.phrase] } : { spec, names: [] };
    positions.set(node, position);
    if (node.type === "Describe") return prune(node, ownKey, position, filter) || node.loadError !== undefined;
    const title = `${position.spec} ${position.names.join(" ")}`.lower();
    if (!chosen.has(position.spec) || title.find(filter, 1, true)[0] === undefined) return false;
    watch(node, position);
    return true;
  });
}

function collect(parent: ResultNode, outer: Position): void {
  for (const result of parent.children) {
    const { planNode, status, errors } = result;
    const position = positions.get(planNode) ?? { ...outer, names: [...outer.names, planNode.phrase] };
    const problem = errors.isEmpty() ? undefined : errors.join("\n");
    const test = tests.get(planNode);
    if (test === undefined) {
      if (problem !== undefined) cases.push({ ...position, status: "failed", error: problem });
    } else if (status !== undefined) {
      test.status = status === "Success" ? "passed" : status === "Skipped" ? "skipped" : "failed";
      test.error = problem;
    }
    collect(result, position);
  }
}

/** Drops the tests that have had their turn. Says whether anything is left. */
function dropFinished(parent: PlanNode): boolean {
  return keepChildren(parent, (node) =>
    node.type === "It" ? tests.get(node)?.status === "waiting" : dropFinished(node),
  );
}

/** Runs `body` on its own thread, and ends that if it goes `seconds` with no progress. Gives what went wrong. */
function runWatched(seconds: number, body: () => void): string | undefined {
  const waiting = coroutine.running();
  let problem: string | undefined;
  let timer: thread | undefined;
  const running = coroutine.create(() => {
    xpcall(body, (thrown) => {
      problem = withTrace(thrown);
    });
    if (timer !== undefined) task.cancel(timer);
    task.defer(waiting);
  });
  onProgress = () => {
    if (timer !== undefined) task.cancel(timer);
    timer = task.delay(seconds, () => {
      problem = debug.traceback(running, `It was still waiting after ${seconds} s.`);
      pcall(task.cancel, running);
      task.defer(waiting);
    });
  };
  onProgress();
  task.spawn(running);
  coroutine.yield();
  return problem;
}

function runTestEz(request: SpecRequest<Instance>, environment: unknown): SpecCase[] {
  const { TestPlanner, TestRunner, TestSession } = require(request.framework as ModuleScript) as TestEz;
  const top: Position = { spec: "", names: [] };
  let session: { results: ResultNode } | undefined;
  const takeResults = (): SpecCase[] => {
    if (session) collect(session.results, top);
    session = undefined;
    return cases;
  };
  const progress = shared as Record<string, unknown>;
  progress[request.progressKey] = takeResults;

  for (const { name } of request.specs) chosen.add(name);
  const modules = withSharedSpecs(request.specs.map((spec) => spec.script)).mapFiltered(load);
  const plan = TestPlanner.createPlan(modules, undefined, environment);
  prune(plan, "", top, request.filter);
  const createSession = TestSession.new;
  // After a test that had to be ended, the plan runs again with those that are left.
  do {
    // Only the session has the results of a run that does not get to its end.
    TestSession.new = (given) => {
      TestSession.new = createSession;
      session = createSession(given);
      return session;
    };
    const problem = runWatched(request.seconds, () => TestRunner.runPlan(plan));
    const running = takeResults().find(({ status }) => status === "running");
    if (problem === undefined) break;
    if (running === undefined) {
      cases.push({ spec: "TestEZ", names: ["(outside any test)"], status: "failed", error: problem });
      break;
    }
    running.status = "failed";
    running.error = problem;
  } while (dropFinished(plan));
  progress[request.progressKey] = undefined;
  return cases;
}

export = runTestEz;
