import { once } from "node:events";
import { StudlinkError } from "../../core/errors.js";
import { hasRole } from "../../core/places.js";
import type { CheckedCall, OperationContext, Place } from "../context.js";
import { isReadOnlyCall } from "../operation.js";

/** Ending a playtest must still happen when the call that started it has run out of time. */
const STOP_MS = 45_000;
/** Kept back from the work in a playtest, to report on it and to stop. */
const MAX_RESERVE_MS = 8000;

export async function placeInRole(context: OperationContext, role: string): Promise<Place> {
  const places = await context.roles();
  const place = places.find(({ label }) => hasRole(label, role) || hasRole(label, `client:${role}`));
  if (place) return place;
  const present = places.map(({ label }) => label.role).join(", ");
  throw new StudlinkError("not_found", `The place has no ${JSON.stringify(role)} now. It has: ${present}.`);
}

/** Runs a checked operation as part of another: in `role`, else in the one that it picks itself, else in `fallback`. */
export async function runNested(
  context: OperationContext,
  { operation, input }: CheckedCall,
  role?: string,
  fallback = "edit",
): Promise<unknown> {
  const place = (defaultRole = fallback): Promise<Place> => placeInRole(context, role ?? defaultRole);
  if (operation.run) return operation.run(input, { ...context, place });
  return (await place()).call({ handler: operation.name, writes: !isReadOnlyCall(operation, input) }, input);
}

export async function isPlaying(context: OperationContext): Promise<boolean> {
  return (await context.roles()).length > 1;
}

/** A context with another deadline, whose calls to the plugin outlive a cancellation. */
function endingAt(context: OperationContext, deadline: number): OperationContext {
  const left = (): number => Math.max(Math.ceil(deadline - Date.now()), 1);
  const roles = async (): Promise<Place[]> =>
    (await context.roles()).map(({ label, call }) => ({
      label,
      call: (pluginCall, args, options) => call(pluginCall, args, { timeoutMs: left(), ...options }),
    }));
  return { ...context, roles, deadline, signal: AbortSignal.timeout(left()) };
}

async function untilAborted(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, "abort");
  throw signal.reason;
}

/**
 * Starts a playtest with the arguments of `play_start`, does the work, and stops it whatever happens. The work's
 * context ends early, so that what ran out of time can still be reported.
 */
export async function duringPlaytest<Result>(
  context: OperationContext,
  start: object,
  work: (shortened: OperationContext) => Promise<Result>,
): Promise<Result> {
  const [starting, stopping] = [await context.check("play_start", start), await context.check("play_stop", {})];
  const stop = (): Promise<unknown> => runNested(endingAt(context, Date.now() + STOP_MS), stopping);
  let result: Result;
  try {
    await runNested(context, starting);
    const reserve = Math.min((context.deadline - Date.now()) / 4, MAX_RESERVE_MS);
    result = await Promise.race([work(endingAt(context, context.deadline - reserve)), untilAborted(context.signal)]);
  } catch (thrown) {
    // A playtest that was running already is not ours to end. The first error says more than a second would.
    if (StudlinkError.from(thrown).code !== "conflict") await stop().catch(() => undefined);
    throw thrown;
  }
  await stop();
  return result;
}
