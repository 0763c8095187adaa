// What an editor knows of its playtest.
import { host } from "../host";
import { fail } from "../runtime/failure";

const [hasService, service] = pcall(() => game.GetService("StudioTestService"));

export function testService(): StudioTestService {
  if (!hasService) fail("unsupported", "This Studio has no StudioTestService.", "Update Roblox Studio.");
  return service;
}

/** Of the latest test that Studlink started. */
export const launch = host.keep("playtest-launch", (): { isRunning: boolean; refusal?: string } => ({
  isRunning: false,
}));

/** Starting again before both signs are gone can wedge Studio's playtesting. */
export function isTesting(): boolean {
  return launch.isRunning || !testService().EditModeActive;
}
