import type { StackFrame } from "../../luau/vm/index.js";
import { ENGINE_CHUNK } from "../scheduler/scheduler.js";
import type { World } from "../world.js";

interface CallNode {
  TotalDuration: number;
  FunctionIds: number[];
  NodeIds: number[];
}

interface SampledFunction {
  Source: string;
  Line: number;
  Name?: string;
  TotalDuration: number;
}

/** Charges the time that a world's game scripts run to the stack that is found each time enough of it has passed. */
export class Sampler {
  readonly #nodes: CallNode[] = [{ TotalDuration: 0, FunctionIds: [], NodeIds: [] }];
  readonly #functions: SampledFunction[] = [];
  readonly #functionIds = new Map<string, number>();
  readonly #startTime = Date.now();
  #unchargedMs = 0;
  /** Set while a game's thread runs. */
  #runningSince: number | undefined;

  constructor(private readonly world: World) {}

  start(frequency: number): void {
    const { scheduler, gameRealm } = this.world;
    scheduler.onResumption = (run) => {
      this.#count();
      this.#runningSince = run?.realm === gameRealm ? performance.now() : undefined;
    };
    scheduler.vm.onPoll = (readStack) => {
      if (this.#runningSince === undefined) return;
      this.#count();
      if (this.#unchargedMs < 1000 / frequency) return;
      const frames = readStack().filter(({ source }) => source !== ENGINE_CHUNK);
      if (frames.length === 0) return;
      this.#charge(frames.reverse(), Math.round(this.#unchargedMs * 1000));
      this.#unchargedMs = 0;
      this.#runningSince = performance.now();
    };
  }

  stop(): void {
    const { scheduler } = this.world;
    scheduler.onResumption = undefined;
    scheduler.vm.onPoll = undefined;
    this.#runningSince = undefined;
  }

  /** In the format of Roblox's Script Profiler. */
  toJson(): string {
    return JSON.stringify({
      Version: 2,
      SessionStartTime: this.#startTime,
      SessionEndTime: Date.now(),
      Categories: [{ Name: "Scripts", NodeId: 1 }],
      Nodes: this.#nodes,
      Functions: this.#functions,
    });
  }

  #count(): void {
    if (this.#runningSince === undefined) return;
    const now = performance.now();
    this.#unchargedMs += now - this.#runningSince;
    this.#runningSince = now;
  }

  #idOf({ source, line, name }: StackFrame): number {
    const key = `${source}:${line}`;
    const id =
      this.#functionIds.get(key) ??
      this.#functions.push({ Source: source, Line: line, Name: name || undefined, TotalDuration: 0 });
    this.#functionIds.set(key, id);
    return id;
  }

  #charge(outermostFirst: StackFrame[], microseconds: number): void {
    const ids = outermostFirst.map((frame) => this.#idOf(frame));
    for (const id of new Set(ids)) this.#functions[id - 1].TotalDuration += microseconds;
    let node = this.#nodes[0];
    node.TotalDuration += microseconds;
    for (const id of ids) {
      if (!node.FunctionIds.includes(id)) {
        node.FunctionIds.push(id);
        node.NodeIds.push(this.#nodes.push({ TotalDuration: 0, FunctionIds: [], NodeIds: [] }));
      }
      node = this.#nodes[node.NodeIds[node.FunctionIds.indexOf(id)] - 1];
      node.TotalDuration += microseconds;
    }
  }
}
