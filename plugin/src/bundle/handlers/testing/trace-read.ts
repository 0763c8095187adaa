import { handler } from "../../runtime/handler";
import { trace } from "../../testing/recording";

export default handler("trace_read", ({ stop }) => {
  const { running } = trace;
  if (stop) {
    running?.stop();
    trace.running = undefined;
  }
  return { recording: running?.report() };
});
