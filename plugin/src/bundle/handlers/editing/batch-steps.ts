import { fail, failureOf } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import { runHandler } from "../../runtime/handler-table";
import { nameWhatWasMade } from "../../runtime/step-names";

export default handler("batch_steps", ({ steps, atomic }, call) => {
  const { journal } = call;
  const results: defined[] = [];
  for (const step of steps) {
    const mark = journal.size();
    const addedBefore = journal.added.size();
    const [succeeded, outcome] = pcall(() => {
      call.pace();
      const result = runHandler(step.handler, step.args, call);
      if (step.as !== undefined) nameWhatWasMade(call.write.stepNames, step.as, journal.added, addedBefore);
      return result as defined;
    });
    if (!succeeded) {
      const failure = failureOf(outcome);
      if (atomic || !journal.rollBack(mark).isEmpty()) {
        fail(failure.code, failure.message, failure.hint, { ...failure.details, stepIndex: results.size() });
      }
      return { results, failure };
    }
    results.push(outcome);
  }
  return { results };
});
