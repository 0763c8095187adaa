import { refOf } from "../../addresses/refs";
import { resolve } from "../../addresses/resolve";
import { AddressWriter } from "../../addresses/write";
import { deserialize } from "../../copying/serialization";
import { handler } from "../../runtime/handler";

export default handler("model_insert", ({ data, parent }, call) => {
  const destination = resolve(parent);
  const roots = deserialize(data);
  for (const root of roots) {
    call.pace();
    call.journal.add(root, destination);
  }
  const addresses = new AddressWriter();
  return roots.map((root) => ({ ...addresses.summaryOf(root), ref: refOf(root) }));
});
