// TypeScript's rest parameters become a plain list, which loses nils at the end. These keep the count.
import type { Chunk } from "./compile";
import { forward } from "./forwarder";

export type Packed = { n: number } & Record<number, unknown>;

interface VarargFunctions {
  pack: (...values: unknown[]) => Packed;
  maxn: (list: object) => number;
  /** Typed as one value, so that the compiler passes all of them on. */
  unpack: (list: object, first: number, last: number) => defined;
}

export const { maxn, pack, unpack: spread } = table as unknown as VarargFunctions;

/** The name under which `variadic` functions appear in a stack. */
export const FORWARDER_SOURCE: string = debug.info(forward, "s")[0];

/** A function that hands all its arguments to `receive`, counted from 1. */
export function variadic(receive: (values: Packed) => unknown): Chunk {
  return forward(receive) as Chunk;
}
