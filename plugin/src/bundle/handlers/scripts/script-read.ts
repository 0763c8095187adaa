import { resolveAll } from "../../addresses/resolve";
import { AddressWriter } from "../../addresses/write";
import { handler } from "../../runtime/handler";
import { refresh, SESSION, scriptEntryOf } from "../../scripts/registry";
import { labelOf, toPieces } from "../../scripts/wire";

export default handler("script_read", ({ targets }, call) => {
  const addresses = new AddressWriter();
  const scripts = resolveAll(targets).map((instance) => {
    call.pace();
    const entry = scriptEntryOf(instance);
    const pieces = toPieces(refresh(entry));
    return { id: entry.id, version: entry.version, pieces, label: labelOf(instance, addresses) };
  });
  return { session: SESSION, scripts };
});
