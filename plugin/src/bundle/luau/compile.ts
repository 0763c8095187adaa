import { writeSource } from "../runtime/sources";

export type Chunk = (...args: unknown[]) => unknown;

/** `problem` is missing where the host does not say what is wrong. */
export type Compiled = { chunk: Chunk } | { chunk?: undefined; problem?: string };

/** A play server has it only if the place allows it, and a client never. */
const HAS_LOADSTRING: boolean = pcall(() => loadstring(""))[0];

/** A module that gives the code as a function. */
export function carrierOf(code: string, name: string): ModuleScript {
  const carrier = new Instance("ModuleScript");
  carrier.Name = name;
  // The wrapper opens on the code's first line, so line numbers stay the caller's.
  writeSource(carrier, carrier.Source, `return function(...) ${code}\nend`);
  return carrier;
}

export function compileAsModule(code: string, name: string): Compiled {
  const carrier = carrierOf(code, name);
  const [loaded, chunk] = pcall(require, carrier);
  carrier.Destroy();
  return loaded && typeIs(chunk, "function") ? { chunk } : {};
}

/** Compiles code whose errors read `name:line:`. May yield. */
export function compile(code: string, name: string): Compiled {
  if (!HAS_LOADSTRING) return compileAsModule(code, name);
  const [chunk, problem] = loadstring(code, `=${name}`);
  return chunk === undefined ? { problem } : { chunk };
}
