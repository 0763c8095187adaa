import { buildLargePlace } from "../large-place.js";
import { startOwn } from "../peers/own.js";
import { hasPeer, type PeerServer, startPeer } from "../peers/peer.js";
import { type Bench, type Suite, timeOf, tokensOf } from "../suite.js";

const IN_FLIGHT = 64;
const FLOOD_CALLS = 1500;

type ToolCall = [tool: string, args: Record<string, unknown>];
/** The same job for both products. `run` counts up, so that each write changes something. */
type Job = (run: number) => { ours: ToolCall; theirs: ToolCall };
type Side = keyof ReturnType<Job>;

const printing: Job = (run) => {
  const code = `print("call", ${run}) return ${run}`;
  return { ours: ["run_luau", { code }], theirs: ["execute_luau", { code }] };
};

function bulkSet(name: string): Job {
  // The peer has no tool for this, so it gets the loop that an agent would write, which checks and records nothing.
  return (run) => ({
    ours: [
      "tool_call",
      { name: "instance_bulk", args: { action: "set", name, properties: { Transparency: run / 64 } } },
    ],
    theirs: [
      "execute_luau",
      {
        code: `for _, part in workspace:GetDescendants() do if part.Name == "${name}" then part.Transparency = ${run / 64} end end`,
      },
    ],
  });
}

const LARGE_JOBS: Record<string, Job> = {
  "Find 2,000 by name": () => ({
    ours: ["instance_find", { name: "Door", limit: 2000, budget: 1e6 }],
    theirs: ["search_objects", { query: "Door" }],
  }),
  "Find 2,000 by part of a name": () => ({
    ours: ["instance_find", { name: "*oor*", limit: 2000, budget: 1e6 }],
    theirs: ["search_objects", { query: "oor" }],
  }),
  "Tree of depth 2": () => ({
    ours: ["instance_children", { target: "Workspace", depth: 2, limit: 5000, budget: 1e6 }],
    theirs: ["get_project_structure", { path: "game.Workspace", maxDepth: 2 }],
  }),
  "Set a property on 2,000": bulkSet("Door"),
  "Set a property on 46,000": bulkSet("Wall"),
  "Search 2,000 scripts": () => ({
    ours: ["script_search", { query: "needle" }],
    theirs: ["grep_scripts", { pattern: "needle" }],
  }),
};

type Figures = Map<string, number>;

async function measureCalls(server: PeerServer, side: Side): Promise<Figures> {
  let run = 0;
  const call = (): Promise<string> => server.call(...printing(++run)[side]);
  const one = await timeOf(call, 61);
  const keepCalling = async (): Promise<void> => {
    while (run < FLOOD_CALLS) await call();
  };
  const flood = async (): Promise<number> => {
    run = 0;
    return (FLOOD_CALLS * 1000) / (await timeOf(() => Promise.all(Array.from({ length: IN_FLIGHT }, keepCalling)), 1));
  };
  return new Map([
    ["One Luau call with a print|ms", one],
    [`The same, ${IN_FLIGHT} in flight, first ${FLOOD_CALLS}|calls/s`, await flood()],
    [`The same, ${IN_FLIGHT} in flight, next ${FLOOD_CALLS}|calls/s`, await flood()],
  ]);
}

async function measureLargeJobs(server: PeerServer, side: Side): Promise<Figures> {
  const figures: Figures = new Map();
  for (const [name, job] of Object.entries(LARGE_JOBS)) {
    let run = 0;
    let text = "";
    const work = async (): Promise<void> => {
      text = await server.call(...job(++run)[side]);
    };
    figures.set(`${name}, first call|ms`, await timeOf(work, 1));
    figures.set(`${name}, later calls|ms`, await timeOf(work)).set(`${name}|tokens`, tokensOf(text));
  }
  return figures;
}

async function compare({ scratch, report }: Bench, measure: typeof measureCalls, place?: string): Promise<void> {
  const own = await startOwn({ scratch, place });
  const ours = await measure(own, "ours").finally(() => own.close());
  const peer = await startPeer("chrrxs", { scratch, place });
  const theirs = await measure(peer, "theirs").finally(() => peer.close());
  for (const [key, figure] of ours) {
    const [name, unit] = key.split("|");
    report({ measure: name, unit, ours: figure, others: { chrrxs: theirs.get(key) ?? Number.NaN } });
  }
}

/** Through MCP, with each product's plugin in the engine at 60 frames a second. */
export const suite: Suite = async (bench) => {
  if (!hasPeer("chrrxs")) return bench.skip("Beside Chrrxs", "STUDLINK_PEERS is not set");
  await compare(bench, measureCalls);
  await compare(bench, measureLargeJobs, await buildLargePlace(bench.scratch, 100));
};
