import { handler } from "../../runtime/handler";
import { beginTransaction } from "../../runtime/transactions";

export default handler("transaction_begin", ({ id }, call) => {
  beginTransaction(id, call.write);
  return true;
});
