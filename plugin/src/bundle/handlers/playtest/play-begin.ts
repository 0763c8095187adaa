import type { TestArguments } from "../../../loader/contract";
import { host } from "../../host";
import { rigPreviews } from "../../media/rig-preview";
import { simulation } from "../../playtest/simulation";
import { isTesting, launch, testService } from "../../playtest/test-state";
import { fail, failureOf } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import { requireNoRestrictedCode } from "../../runtime/no-code";

export default handler("play_begin", ({ mode, players, seed }, call) => {
  if (call.write.isNoCode) requireNoRestrictedCode();
  if (isTesting()) fail("conflict", "A playtest is already running.", "Drive it, or end it with play_stop.");
  // The test copies the place as it is, and must not start with a rig in mid-pose.
  rigPreviews.stopAll();
  const service = testService();
  const args: TestArguments = { studlink: host.id };
  simulation?.PrepareTest(seed);
  launch.isRunning = true;
  launch.refusal = undefined;
  // Each of these yields until the test has ended.
  task.spawn(() => {
    const [hasRun, thrown] = pcall(() => {
      if (mode === "multiplayer") service.ExecuteMultiplayerTestAsync(players, args);
      else if (mode === "run") service.ExecuteRunModeAsync(args);
      else service.ExecutePlayModeAsync(args);
    });
    if (!hasRun) launch.refusal = failureOf(thrown).message;
    launch.isRunning = false;
  });
  return { isSeeded: simulation !== undefined };
});
