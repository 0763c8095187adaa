import { simulation } from "../../playtest/simulation";
import { waitSeconds } from "../../playtest/time";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

export default handler("play_advance", ({ seconds, skip }, call) => {
  if (skip !== undefined) {
    if (!simulation) {
      fail("unsupported", "Studio's clock cannot be moved.", 'Test a headless copy: place_open {"copy":true}.');
    }
    simulation.Jump(skip);
  }
  waitSeconds(call, seconds);
  return {};
});
