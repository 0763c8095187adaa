import { isTesting, launch } from "../../playtest/test-state";
import { handler } from "../../runtime/handler";

export default handler("play_state", () => ({ isTesting: isTesting(), refusal: launch.refusal }));
