import { simulation } from "../../playtest/simulation";
import { handler } from "../../runtime/handler";

export default handler("play_unsimulated", () => ({ text: simulation?.DescribeUnsimulated() }));
