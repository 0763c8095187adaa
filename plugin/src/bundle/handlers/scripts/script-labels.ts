import { AddressWriter } from "../../addresses/write";
import { handler } from "../../runtime/handler";
import { entryById } from "../../scripts/registry";
import { labelOf } from "../../scripts/wire";

export default handler("script_labels", ({ session, ids }, call) => {
  const addresses = new AddressWriter();
  return {
    labels: ids.map((id) => {
      call.pace();
      return labelOf(entryById(session, id).instance, addresses);
    }),
  };
});
