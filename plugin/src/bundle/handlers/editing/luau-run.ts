import type { PluginCalls } from "../../../generated/calls";
import { AddressWriter } from "../../addresses/write";
import { compile } from "../../luau/compile";
import { mayDestroy, watchForDestruction } from "../../luau/destruction";
import { type Outcome, Run } from "../../luau/run";
import { Scope, sessionScope } from "../../luau/scope";
import { yieldIfFrameIsLong } from "../../runtime/frame-budget";
import { type Call, handler } from "../../runtime/handler";
import { decodeValue } from "../../values/decode";
import { encodeValue } from "../../values/encode";
import { readableText } from "../../values/text";

type Result = PluginCalls["luau_run"]["output"];

/** The code is stopped a little before the deadline, so that the answer arrives in time. */
function secondsToRun(call: Call): number {
  const left = call.secondsLeft();
  return left - math.min(left / 4, 0.3);
}

function describe(outcome: Outcome): Pick<Result, "end" | "values" | "frames"> {
  if (outcome.kind === "threw") {
    const { thrown, frames } = outcome;
    return { end: "threw", values: [typeIs(thrown, "string") ? readableText(thrown) : encodeValue(thrown)], frames };
  }
  if (outcome.kind !== "returned") return { end: outcome.kind, values: [], frames: outcome.frames };
  // The code has run, so this must not fail as `call.pace` can.
  const options = { addresses: new AddressWriter(), pace: yieldIfFrameIsLong };
  const values: defined[] = [];
  for (const index of $range(1, outcome.values.n)) values.push(encodeValue(outcome.values[index], options));
  return { end: "returned", values, frames: [] };
}

export default handler("luau_run", ({ code, name, args, session }, call): Result => {
  const compiled = compile(code, name);
  if (compiled.chunk === undefined) {
    const values = compiled.problem === undefined ? [] : [readableText(compiled.problem)];
    return { end: "syntax", values, frames: [], lines: [] };
  }
  const scope = session === undefined ? new Scope() : sessionScope(`${call.callerId}\n${session}`);
  const decodedArgs = decodeValue(args ?? []) as defined[];
  scope.globals.args = decodedArgs;
  setfenv(compiled.chunk, scope.globals);

  const { write } = call;
  write.openForCode();
  const run = new Run(call);
  scope.begin(run);
  const wasAnyDestroyed = write.isRecorded && mayDestroy(code) ? watchForDestruction() : undefined;
  const outcome = run.execute(compiled.chunk, decodedArgs, os.clock() + secondsToRun(call));
  if (scope.owner === run) scope.owner = undefined;
  const destroyed = wasAnyDestroyed?.();

  return {
    changed: write.isRecorded && !write.isShared ? write.commit() : undefined,
    ...describe(outcome),
    lines: run.output.takePending(),
    dropped: run.output.dropped,
    yielded: run.hasYielded,
    destroyed,
  };
});
