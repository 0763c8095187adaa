import { setAll } from "../../instances/apply";
import { combineAll } from "../../instances/arithmetic";
import { deleteAll } from "../../instances/hierarchy";
import { pageOf, refusePaging } from "../../instances/rows";
import { chosenBy } from "../../instances/search";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

const ROWS_PER_CHANGE = 5;

export default handler("instance_bulk", (args, call) => {
  const { action, dry_run } = args;
  // Taken for a filter and ignored, these would widen a delete.
  if ((action === "get" || action === "delete") && (args.properties ?? args.attributes) !== undefined) {
    fail(
      "bad_input",
      `${action} takes no properties or attributes`,
      'Filter with where, as in ["Anchored = false"]; read with columns.',
    );
  }
  if (action !== "get") refusePaging(args);
  const instances = chosenBy({ target: args.target, filter: args }, call);
  if (action === "get") return pageOf(instances, args, call);
  if (action === "delete") return deleteAll(instances, dry_run, call, args.limit);
  const request = { ...args, limit: dry_run ? args.limit : ROWS_PER_CHANGE };
  return action === "set" ? setAll(instances, request, call) : combineAll(action, instances, request, call);
});
