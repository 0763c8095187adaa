import { StudlinkError } from "../../core/errors.js";
import type { Computer } from "../computer.js";
import { causeOf, DESKTOPS, desktopNameOf, runnerFor, STUDIO_TITLE, studioWindows } from "./desktops.js";

/** Restores and raises Studio's windows: those with the place's name in their title, or else all. */
export async function bringStudioForward(placeName: string, computer: Computer, signal?: AbortSignal): Promise<void> {
  const run = runnerFor(computer, signal);
  try {
    const desktop = DESKTOPS[desktopNameOf(computer)];
    const all = await studioWindows(computer, run);
    const named = all.filter(({ title }) => title.replace(STUDIO_TITLE, "").includes(placeName));
    if (all.length === 0) throw new Error("no window of Studio was found");
    for (const window of named.length > 0 ? named : all) await desktop.raise(run, window);
  } catch (error) {
    const cause = causeOf(error);
    const permission =
      computer.platform === "darwin" ? " macOS must allow this terminal under Privacy & Security > Accessibility." : "";
    throw new StudlinkError("failed", `Studio is minimised and could not be brought forward: ${cause}`, {
      hint: `Restore Studio's window and try again.${permission}`,
    });
  }
}
