import { resolve } from "../../addresses/resolve";
import { AddressWriter, addressOf } from "../../addresses/write";
import { handler } from "../../runtime/handler";
import { entryById, failOvertaken, refresh, scriptEntryOf } from "../../scripts/registry";
import { fromPieces, labelOf, toPieces } from "../../scripts/wire";

export default handler("script_write", ({ session, writes }, call) => {
  const addresses = new AddressWriter();
  const written = writes.map(({ script: named, pieces }) => {
    call.pace();
    const entry = typeIs(named, "string") ? scriptEntryOf(resolve(named)) : entryById(session, named.id);
    const source = fromPieces(pieces);
    // Nothing yields from here to the editor's callback, which checks the text once more.
    const before = refresh(entry);
    if (!typeIs(named, "string") && entry.version !== named.version) {
      failOvertaken(`${addressOf(entry.instance)} changed during the call`);
    }
    call.journal.setSource(entry.instance as LuaSourceContainer, source);
    const after = refresh(entry);
    const kept = after === source ? undefined : toPieces(after);
    return { label: labelOf(entry.instance, addresses), changed: after !== before, kept };
  });
  return { written };
});
