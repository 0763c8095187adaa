/** The codes of `StudlinkError` that a handler can have cause to give. */
export type FailureCode =
  | "bad_input"
  | "bad_file"
  | "not_found"
  | "ambiguous"
  | "too_large"
  | "refused"
  | "unsupported"
  | "conflict"
  | "script_error"
  | "failed"
  | "timeout"
  | "cancelled"
  | "outcome_unknown"
  | "internal";

export interface Failure {
  code: FailureCode;
  message: string;
  hint?: string;
  details?: Record<string, unknown>;
}

// Tells our failures from tables that other code throws.
const FAILURE = {};

/** Ends the call with an error. What a write has changed through its journal is rolled back. */
export function fail(code: FailureCode, message: string, hint?: string, details?: Record<string, unknown>): never {
  throw setmetatable<Failure>({ code, message, hint, details }, FAILURE);
}

/** What `pcall` or `catch` caught, as a failure. An error from Roblox loses the position in our own code. */
export function failureOf(thrown: unknown): Failure {
  if (typeIs(thrown, "table") && getmetatable(thrown) === FAILURE) return thrown as Failure;
  const [message] = tostring(thrown).gsub("^[^\n]-:%d+: ", "", 1);
  return { code: "failed", message };
}
