import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { OUR_SCRIPT } from "./locations.js";

const PLUGIN_FLAG = 2;

/** The Script Profiler's format. Durations are in microseconds, and ids count from 1. */
const profilerData = z.object({
  Version: z.literal(2),
  Categories: z.array(z.object({ NodeId: z.number() })),
  Nodes: z.array(
    z.object({
      TotalDuration: z.number(),
      FunctionIds: z.array(z.number()).default([]),
      NodeIds: z.array(z.number()).default([]),
    }),
  ),
  Functions: z.array(
    z.object({
      Source: z.string().optional(),
      Name: z.string().optional(),
      Line: z.number().optional(),
      Flags: z.number().default(0),
    }),
  ),
});

export const functionTime = z.object({
  /** Where the function starts. */
  at: z.string(),
  name: z.string().optional(),
  selfMs: z.number(),
  totalMs: z.number(),
});
type FunctionTime = z.output<typeof functionTime>;

/** The game's functions, costliest first. A built-in's time counts as its caller's own, and plugins are left out. */
export function functionTimes(json: string): FunctionTime[] {
  const { data } = profilerData.safeParse(JSON.parse(json));
  if (!data) throw new StudlinkError("unsupported", "The Script Profiler gave its data in a format that is new to us.");
  const { Categories, Nodes, Functions } = data;
  const times = new Map<number, FunctionTime>();

  function visit(nodeId: number, callers: FunctionTime[]): void {
    const { FunctionIds, NodeIds } = Nodes[nodeId - 1];
    for (const [index, id] of FunctionIds.entries()) {
      const { Source, Name, Line, Flags } = Functions[id - 1];
      const ms = Nodes[NodeIds[index] - 1].TotalDuration / 1000;
      if (Flags & PLUGIN_FLAG || /^(builtin|sabuiltin|user|cloud)_/.test(Source ?? "")) continue;
      if (Source === undefined || Source === "[C]" || OUR_SCRIPT.test(Source)) {
        visit(NodeIds[index], callers);
        continue;
      }
      const time = times.get(id) ?? { at: `${Source}:${Line ?? 1}`, name: Name, selfMs: 0, totalMs: 0 };
      times.set(id, time);
      const caller = callers.at(-1);
      if (caller) caller.selfMs -= ms;
      time.selfMs += ms;
      if (!callers.includes(time)) time.totalMs += ms;
      visit(NodeIds[index], [...callers, time]);
    }
  }

  for (const { NodeId } of Categories) visit(NodeId, []);
  return [...times.values()].sort((left, right) => right.selfMs - left.selfMs || right.totalMs - left.totalMs);
}
