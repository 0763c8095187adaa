import { setAll } from "../../instances/apply";
import { chosenBy } from "../../instances/search";
import { handler } from "../../runtime/handler";

export default handler("instance_set", (args, call) => setAll(chosenBy(args, call), args, call));
