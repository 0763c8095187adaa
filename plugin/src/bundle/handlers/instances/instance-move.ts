import { resolve } from "../../addresses/resolve";
import { assertCanMove } from "../../instances/hierarchy";
import { affectedOf } from "../../instances/rows";
import { chosenBy } from "../../instances/search";
import { handler } from "../../runtime/handler";

export default handler("instance_move", (args, call) => {
  const instances = chosenBy(args, call);
  const parent = resolve(args.parent);
  for (const instance of instances) {
    call.pace();
    assertCanMove(instance, parent);
  }
  if (args.dry_run)
    return affectedOf(instances, call, (_, addresses) => ({ properties: { Parent: addresses.addressOf(parent) } }));
  for (const instance of instances) {
    call.pace();
    call.journal.setParent(instance, parent);
  }
  return affectedOf(instances, call);
});
