import { type Chunk, compile } from "./compile";

/** Luau that TypeScript cannot express. The game's VM cannot compile, so its script brings this along. */
export const FORWARDER = "function(receive) return function(...) return receive(table.pack(...)) end end";

export const forward = (compile(`return ${FORWARDER}`, "Studlink").chunk as Chunk)() as Chunk;
