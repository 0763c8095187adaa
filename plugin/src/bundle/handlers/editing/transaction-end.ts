import { handler } from "../../runtime/handler";
import { endTransaction, openTransactions } from "../../runtime/transactions";
import { describeLeftovers } from "../../runtime/write";

export default handler("transaction_end", ({ id, commit }) => {
  // A step that was cancelled may still be rolling itself back.
  while ((openTransactions.get(id)?.running ?? 0) > 0) task.wait();
  const problems = endTransaction(id, commit);
  return problems.isEmpty() ? "" : describeLeftovers(problems);
});
