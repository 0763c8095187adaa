import { pageOf } from "../../instances/rows";
import { handler } from "../../runtime/handler";

export default handler("selection_get", (args, call) => pageOf(game.GetService("Selection").Get(), args, call));
