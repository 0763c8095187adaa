import { deleteAll } from "../../instances/hierarchy";
import { chosenBy } from "../../instances/search";
import { handler } from "../../runtime/handler";

export default handler("instance_delete", (args, call) => deleteAll(chosenBy(args, call), args.dry_run, call));
