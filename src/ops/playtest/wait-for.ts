import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { hasRole } from "../../core/places.js";
import type { OperationContext, Place } from "../context.js";
import { asEntry, syntaxProblem } from "../editing/luau-source.js";
import { luauRun } from "../editing/run-luau.js";
import { flushLogs, logLine, matchingLines } from "../logs/lines.js";
import { luauValue } from "../values.js";
import { bookmarkOf } from "./bookmarks.js";
import { playAdvance } from "./calls.js";
import { unlessGone } from "./roles.js";

/** A line can come from any DataModel, so the hub looks for it between slices of game time. */
const SLICE_SECONDS = 0.25;

export const waitOutcome = z.object({
  /** False if the condition or the line did not come in time. */
  met: z.boolean(),
  /** Seconds of game time. */
  waited: z.number(),
  /** What the condition gave. */
  value: luauValue.optional(),
  /** What the condition threw when it was last tried, or that the test has ended. */
  problem: z.string().optional(),
  line: logLine.optional(),
});
export type WaitOutcome = z.output<typeof waitOutcome>;

/** A condition that throws is not yet true: it may index what does not exist yet. */
function waitingCode(body: string): string {
  return `local limit = ... local function holds() ${body}
end
local waited = 0
while true do
	local ran, value = pcall(holds)
	if ran and value then return true, waited, value end
	if waited >= limit - 1e-6 then return false, waited, not ran and tostring(value) end
	waited += task.wait()
end`;
}

export async function waitForCondition(place: Place, condition: string, seconds: number): Promise<WaitOutcome> {
  const body = await asEntry(condition);
  const syntax = await syntaxProblem(body);
  if (syntax) throw new StudlinkError("bad_input", `condition:${syntax.line}: ${syntax.message}`);
  const { end, values } = await place.call(luauRun, { code: waitingCode(body), name: "condition", args: [seconds] });
  if (end === "timeout" || end === "cancelled") {
    throw new StudlinkError(end, `The wait was stopped before ${seconds} s of game time had passed.`, {
      hint: end === "timeout" ? "Raise timeout." : undefined,
    });
  }
  if (end !== "returned") throw new StudlinkError("script_error", `The condition could not run: ${values[0] ?? end}`);
  const [met, waited, last] = values as [boolean, number, WaitOutcome["value"]];
  return met ? { met, waited, value: last } : { met, waited, problem: typeof last === "string" ? last : undefined };
}

/** A line from before the call counts, since it may have come between two calls, but it ends only one wait. */
export async function waitForLine(
  context: OperationContext,
  place: Place,
  { text, role, seconds }: { text: string; role: string | undefined; seconds: number },
): Promise<WaitOutcome> {
  const { link } = context;
  const [{ label }] = await context.roles();
  const used = bookmarkOf(context, label.id, "line", role, text.toLowerCase());
  let after = used.sequence;
  let hasEnded = false;
  for (let waited = 0; ; ) {
    const sources = (await flushLogs(link, label.id)).filter(({ origin }) =>
      role === undefined ? origin.role !== "edit" : hasRole(origin, role),
    );
    const [found] = matchingLines(sources, after, { text });
    if (found) {
      used.moveTo(found[0]);
      return { met: true, waited, line: found[1] };
    }
    if (hasEnded || waited >= seconds)
      return { met: false, waited, problem: hasEnded ? "The playtest ended." : undefined };
    after = link.logs.newest;
    const slice = Math.min(SLICE_SECONDS, seconds - waited);
    hasEnded = (await place.call(playAdvance, { seconds: slice }).catch(unlessGone)) === undefined;
    waited += slice;
  }
}
