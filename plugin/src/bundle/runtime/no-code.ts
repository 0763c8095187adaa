// A playtest runs the place's scripts, so writing one and playing would get round no-code mode.
import { host } from "../host";
import { fail } from "./failure";
import { IS_EDIT } from "./role";

const state = host.keep("no-code", () => ({ hasRestrictedCode: false }));

/** A caller in no-code mode is about to add a script or change one. */
export function noteRestrictedCode(): void {
  if (!IS_EDIT) fail("refused", "A script that is written into a playtest runs, which no-code mode does not allow.");
  state.hasRestrictedCode = true;
}

export function requireNoRestrictedCode(): void {
  if (!state.hasRestrictedCode) return;
  fail(
    "refused",
    "Scripts have been written here in no-code mode, and a playtest would run them.",
    "A person can press Play in Studio, and you can then drive that test.",
  );
}
