import { randomUUID } from "node:crypto";
import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import type { Place } from "../context.js";
import { definePluginCall } from "../operation.js";

/** The plugin rolls back a transaction that it has not heard of for ten seconds. */
const RENEW_MS = 2000;
const END_TIMEOUT_MS = 30_000;

const named = z.object({ id: z.string() });

export const transactionBegin = definePluginCall({
  handler: "transaction_begin",
  writes: true,
  input: named,
  output: z.boolean(),
});

export const transactionRenew = definePluginCall({
  handler: "transaction_renew",
  writes: false,
  input: named,
  output: z.boolean(),
});

/** Answers with what could not be rolled back, if anything. */
export const transactionEnd = definePluginCall({
  handler: "transaction_end",
  writes: true,
  input: named.extend({ commit: z.boolean() }),
  output: z.string(),
});

const joined = new WeakSet<Place>();

function end(place: Place, id: string, commit: boolean): Promise<string> {
  // With undo on, it would queue behind the very transaction that it ends.
  return place.call(transactionEnd, { id, commit }, { undo: false, timeoutMs: END_TIMEOUT_MS });
}

/**
 * Makes all that `work` does through the place it is given one undo step, with no other client's write in between.
 * If `work` throws, its writes are rolled back. Inside another transaction, it joins that one.
 */
export async function withTransaction<Result>(place: Place, work: (place: Place) => Promise<Result>): Promise<Result> {
  if (joined.has(place)) return work(place);
  const id = randomUUID();
  const inside: Place = {
    ...place,
    call: (call, args, options) => place.call(call, args, { ...options, transaction: id }),
  };
  joined.add(inside);
  await place.call(transactionBegin, { id });
  // A failed renewal needs no handling: the next request of the transaction fails for the same reason.
  const renewal = setInterval(() => place.call(transactionRenew, { id }).catch(() => undefined), RENEW_MS);
  let result: Result;
  try {
    result = await work(inside);
  } catch (thrown) {
    // If this does not arrive either, the plugin rolls back by itself.
    const leftovers = await end(place, id, false).catch(() => "");
    if (leftovers === "") throw thrown;
    const error = StudlinkError.from(thrown);
    throw new StudlinkError(error.code, `${error.message} ${leftovers}`, error);
  } finally {
    clearInterval(renewal);
  }
  await end(place, id, true);
  return result;
}
