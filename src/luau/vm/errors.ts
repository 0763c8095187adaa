/** A Luau error that reached JavaScript. Thrown on from a host function, it keeps its message as it is. */
export class LuauError extends Error {
  override readonly name = "LuauError";
}

/** Thrown by a host function, it gains the caller's "script:line: ", as errors of Luau's own libraries do. Other errors gain nothing. */
export class LocatedError extends Error {
  override readonly name = "LocatedError";
}

/** The VM trapped, aborted or overflowed the JavaScript stack, and cannot be used again. */
export class VmFailure extends Error {
  override readonly name = "VmFailure";
}

export const TIMEOUT_MESSAGE = "Script timeout: exhausted allowed execution time";
