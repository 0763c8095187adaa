import type { Change } from "../../instances/changes.js";
import type { Instance } from "../../instances/instance.js";
import { playerOfCharacter } from "../players.js";
import { enterState, STATE } from "./humanoids.js";
import { spawnSoon } from "./spawning.js";

const VITAL_PARTS: ReadonlySet<string> = new Set(["Head", "Torso", "UpperTorso", "HumanoidRootPart"]);

/** On the next step, as in Roblox: a weapon may still tag its victim after it has dealt the damage. */
function dieSoon(humanoid: Instance, isFatal: () => boolean): void {
  const { world } = humanoid;
  world.gameRealm.after(0, () => {
    if (humanoid.service?.className === "Workspace" && isFatal()) enterState(humanoid, "Dead");
  });
}

function hasNeck(character: Instance): boolean {
  const head = character.findChild("Head");
  const holdsHead = (joint: Instance): boolean =>
    joint.isA("JointInstance") &&
    (joint.get("Part1") === head || joint.get("Part0") === head) &&
    joint.name !== "HeadWeld";
  return (
    head !== undefined && character.descendants().some((joint) => joint.name !== "AccessoryWeld" && holdsHead(joint))
  );
}

function followLoss(lost: Instance, from: Instance): void {
  const isNeck = lost.name === "Neck" && lost.isA("JointInstance");
  if (!isNeck && !(VITAL_PARTS.has(lost.name) && lost.isA("BasePart"))) return;
  const character = isNeck ? from.parent : from;
  const humanoid = character?.findChildOfClass("Humanoid");
  if (character === undefined || humanoid === undefined) return;
  if (lost.name !== "HumanoidRootPart" && !humanoid.get("RequiresNeck")) return;
  dieSoon(humanoid, () => (isNeck ? !hasNeck(character) : character.findChild(lost.name) === undefined));
}

function buryOnServer(humanoid: Instance): void {
  const { world, parent: character } = humanoid;
  humanoid.set("Health", 0);
  if (humanoid.get("BreakJointsOnDeath")) {
    for (const joint of character?.descendants() ?? []) if (joint.isA("JointInstance")) joint.setParent(undefined);
  }
  const player = playerOfCharacter(character);
  if (player) spawnSoon(player, world.service("Players").get("RespawnTime"));
}

/** Watches a playtest's world for what kills a Humanoid, and the server's for what follows a death. */
export function followDeaths({ instance, kind, name, before, after }: Change): void {
  const { world } = instance;
  if (kind === "parent") {
    if (before !== undefined) followLoss(instance, before as Instance);
  } else if (name === "Health_XML" && (after as number) <= 0) {
    dieSoon(instance, () => instance.get<number>("Health") <= 0);
  } else if (name === STATE && after === "Dead" && world.role === "server") {
    world.afterChange(() => buryOnServer(instance));
  }
}
