import { LRUCache } from "lru-cache";
import { textOfString } from "../../core/values.js";
import { LuauError, VmFailure } from "./errors.js";
import { Loader } from "./loader.js";
import { precompiled } from "./precompiled.js";
import type { LuauString, SyntaxProblem } from "./types.js";

type Compiled = Uint8Array | SyntaxProblem;

const MAX_COMPILER_HEAP = 32 << 20;

/** Bytecode holds no chunk name, so scripts with the same source share it, in every VM of this thread. */
const cache = new LRUCache<string, Uint8Array>({
  maxSize: 32 << 20,
  sizeCalculation: (bytecode, source) => 200 + source.length + bytecode.length,
});

/** Compiling can leak, grow the heap for good or overflow the JavaScript stack, so it has a VM that we can drop. */
let compiler: Loader | undefined;

export function compileAfresh(source: LuauString): Compiled {
  const text = textOfString(source);
  const nul = text.indexOf("\0");
  if (nul >= 0) return { line: text.slice(0, nul).split("\n").length, message: "source contains a NUL byte" };
  compiler ??= new Loader();
  const vm = compiler;
  try {
    return vm.enter(() => vm.compileHere(source));
  } catch (thrown) {
    if (!(thrown instanceof VmFailure || thrown instanceof LuauError)) throw thrown;
    return { line: 1, message: "source is too complex to compile" };
  } finally {
    if (vm.failure || vm.bytes.length > MAX_COMPILER_HEAP) compiler = undefined;
  }
}

export function compile(source: LuauString): Compiled {
  if (typeof source !== "string") return compileAfresh(source);
  const known = cache.get(source) ?? precompiled(source);
  if (known) return known;
  const compiled = compileAfresh(source);
  // Whether a source is too complex depends on how deep the stack was, so only successes are kept.
  if (compiled instanceof Uint8Array) cache.set(source, compiled);
  return compiled;
}

/** The first reason why Luau would refuse the source, if there is one. */
export function checkSyntax(source: LuauString): SyntaxProblem | undefined {
  const compiled = compile(source);
  return compiled instanceof Uint8Array ? undefined : compiled;
}
