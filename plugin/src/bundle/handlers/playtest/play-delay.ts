import { setLatency } from "../../playtest/latency";
import { handler } from "../../runtime/handler";

export default handler("play_delay", ({ delay, jitter }) => setLatency(delay, jitter));
