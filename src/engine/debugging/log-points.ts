import type { StoredString } from "../../core/values.js";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import type { World } from "../world.js";

export interface LogPoint {
  line: number;
  /** Of the statement that it comes before, from 1. */
  column: number;
  /** One line of Luau. */
  code: string;
  /** The script's text when the point was set. */
  source: string;
}

/** By script of an edit world, then by line. */
export const logPointsOf: (edit: World) => Map<Instance, Map<number, LogPoint>> = attached((_: World) => new Map());

/**
 * A script's source, with the log points of the edit world's script of the same name and text written into their lines.
 * The VM has no debugger that could add them to code that is running.
 */
export function sourceToRun(script: Instance): StoredString {
  const source = script.get<StoredString>("Source");
  const edit = script.world.playtest?.edit;
  if (edit === undefined || typeof source !== "string") return source;
  const points = [...logPointsOf(edit)]
    .flatMap(([original, byLine]) => (original.name === script.name ? [...byLine.values()] : []))
    .filter((point) => point.source === source);
  if (points.length === 0) return source;
  const lines = source.split("\n");
  for (const { line, column, code } of points) {
    lines[line - 1] = `${lines[line - 1].slice(0, column - 1)} ${code}; ${lines[line - 1].slice(column - 1)}`;
  }
  return lines.join("\n");
}
