import { GROUPS, type Group } from "./catalog.js";
import { StudlinkError } from "./errors.js";

export const GROUP_STATES = ["listed", "unlisted", "off"] as const;
export type GroupState = (typeof GROUP_STATES)[number];
export type ToolGroups = Record<Group, GroupState>;

export const DEFAULT_TOOL_GROUPS = Object.fromEntries(
  GROUPS.map((group) => [group, group === "core" ? "listed" : "unlisted"]),
) as ToolGroups;

/** Applies changes such as `building,ui=listed,publishing=off`. A bare name means listed; `all` names every group. */
export function applyGroupChanges(groups: ToolGroups, changes: string, origin: string): ToolGroups {
  const result = { ...groups };
  for (const change of changes
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean)) {
    const [name, stateName = "listed"] = change.split("=");
    const state = GROUP_STATES.find((known) => known === stateName);
    const named = GROUPS.filter((group) => group === name || (name === "all" && group !== "core"));
    if (!state || named.length === 0) {
      throw new StudlinkError("bad_input", `${origin}: ${JSON.stringify(change)} is not GROUP or GROUP=STATE.`, {
        hint: `Groups: ${GROUPS.join(", ")}, all. States: ${GROUP_STATES.join(", ")}.`,
      });
    }
    for (const group of named) result[group] = state;
  }
  return result;
}

/** The groups in force: the settings, overridden by `STUDLINK_TOOLS`. */
export function groupsInForce(saved: ToolGroups, environment: Record<string, string | undefined>): ToolGroups {
  const override = environment.STUDLINK_TOOLS;
  return override ? applyGroupChanges(saved, override, "STUDLINK_TOOLS") : saved;
}
