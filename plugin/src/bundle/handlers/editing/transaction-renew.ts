import { handler } from "../../runtime/handler";
import { transactionOf } from "../../runtime/transactions";

export default handler("transaction_renew", ({ id }) => {
  transactionOf(id);
  return true;
});
