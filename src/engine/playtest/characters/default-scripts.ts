import type { Instance } from "../../instances/instance.js";
import { createWith } from "./rigs.js";

/** One per cent a second. It is a script because games switch it off by deleting or replacing it. */
const HEALTH_SOURCE = `local humanoid = script.Parent:WaitForChild("Humanoid")
while true do
	if humanoid.Health < humanoid.MaxHealth then
		local seconds = task.wait(1)
		if humanoid.Health > 0 then
			humanoid.Health += seconds * humanoid.MaxHealth / 100
		end
	else
		humanoid.HealthChanged:Wait()
	end
end
`;

/** Games reach into these to swap the default animations. */
const ANIMATIONS: Readonly<Record<string, string[]>> = {
  climb: ["ClimbAnim"],
  fall: ["FallAnim"],
  idle: ["Animation1", "Animation2"],
  jump: ["JumpAnim"],
  run: ["RunAnim"],
  sit: ["SitAnim"],
  swim: ["Swim"],
  swimidle: ["SwimIdle"],
  toollunge: ["ToolLungeAnim"],
  toolnone: ["ToolNoneAnim"],
  toolslash: ["ToolSlashAnim"],
  walk: ["WalkAnim"],
};

/** Adds Health and Animate, unless the game has given the character its own. */
export function addDefaultScripts(character: Instance): void {
  if (!character.findChild("Health")) createWith("Script", character, "Health", { Source: HEALTH_SOURCE });
  if (character.findChild("Animate")) return;
  const animate = createWith("LocalScript", character, "Animate");
  for (const [pose, names] of Object.entries(ANIMATIONS)) {
    const set = createWith("StringValue", animate, pose);
    for (const name of names) createWith("Animation", set, name);
  }
}
