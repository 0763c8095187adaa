import type { Instance } from "../instances/instance.js";
import { enumValue } from "../values.js";
import type { World } from "../world.js";
import { playersIn } from "./players.js";
import { copyChildren } from "./starters.js";

/** Roblox's client gives every character these, and games wait for them in order to change them. */
const CHARACTER_SOUNDS: readonly string[] = [
  "Climbing",
  "Died",
  "FreeFalling",
  "GettingUp",
  "Jumping",
  "Landing",
  "Running",
  "Splash",
  "Swimming",
];

function furnishCharacter(player: Instance, character: Instance): void {
  const { world } = player;
  const root = character.findChild("HumanoidRootPart");
  const isReplaced = world.localPlayer?.findChildOfClass("PlayerScripts")?.findChild("RbxCharacterSounds");
  if (root && !isReplaced) for (const name of CHARACTER_SOUNDS) world.create("Sound", root, name);
  if (player !== world.localPlayer) return;
  const camera = world.service("Workspace").get<Instance>("CurrentCamera");
  camera.set("CameraSubject", character.findChildOfClass("Humanoid"));
  camera.set("CameraType", enumValue("CameraType", "Custom"));
}

function followCharacters(player: Instance): void {
  const character = player.get<Instance | undefined>("Character");
  if (character) furnishCharacter(player, character);
  player.signal("CharacterAdded").watch((added) => {
    furnishCharacter(player, added as Instance);
    return false;
  });
}

/** Adds what only the client has, and does what Roblox's own client does when a character spawns. */
export function furnishClient(world: World): void {
  const player = world.localPlayer as Instance;
  world.service("NetworkClient");
  world.service("Workspace").get("CurrentCamera");
  const starter = world.service("StarterPlayer").findChildOfClass("StarterPlayerScripts");
  copyChildren(starter, world.create("PlayerScripts", player));
  for (const each of playersIn(world)) followCharacters(each);
  world
    .service("Players")
    .signal("PlayerAdded")
    .watch((added) => {
      followCharacters(added as Instance);
      return false;
    });
}
