import type { Instance } from "../instances/instance.js";
import type { World } from "../world.js";
import { createWith } from "./characters/rigs.js";

// The engine itself moves characters and cameras. These stand in for the scripts through which games reach Roblox's.

const LOADER = `require(script.Parent:WaitForChild("PlayerModule"))`;

/** Games wait for these sounds, to mute or replace them. */
const CHARACTER_SOUNDS = `local Players = game:GetService("Players")
local function addSounds(character)
	local root = character:WaitForChild("HumanoidRootPart", 60)
	for _, name in { "Climbing", "Died", "FreeFalling", "GettingUp", "Jumping", "Landing", "Running", "Splash", "Swimming" } do
		local sound = Instance.new("Sound")
		sound.Name, sound.Archivable, sound.Parent = name, false, root
	end
end
local function watch(player)
	player.CharacterAdded:Connect(addSounds)
	if player.Character then
		task.spawn(addSounds, player.Character)
	end
end
Players.PlayerAdded:Connect(watch)
for _, player in Players:GetPlayers() do
	watch(player)
end
`;

const PLAYER_MODULE = `local PlayerModule = { controls = require(script.ControlModule), cameras = require(script.CameraModule) }
function PlayerModule:GetControls()
	return self.controls
end
function PlayerModule:GetCameras()
	return self.cameras
end
return PlayerModule
`;

const CAMERA_MODULE = "return {} -- The engine moves the camera.";

const CONTROL_MODULE = `local controls = { controlsEnabled = true }
local function held(letter, arrow)
	local input = game:GetService("UserInputService")
	return if input:IsKeyDown(letter) or (arrow and input:IsKeyDown(arrow)) then 1 else 0
end
function controls:Enable(isEnabled)
	self.controlsEnabled = isEnabled ~= false
	script:SetAttribute("Enabled", self.controlsEnabled)
end
function controls:Disable()
	self:Enable(false)
end
function controls:GetMoveVector()
	if not self.controlsEnabled then
		return Vector3.zero
	end
	return Vector3.new(held("D") - held("A"), 0, held("S", "Down") - held("W", "Up"))
end
function controls:GetActiveController()
	return self
end
return controls
`;

/** For the log, when a script waits for ever for a child of `parent`. */
export function whyChildIsMissing(parent: Instance): string | undefined {
  const isStandIn =
    parent.className === "ModuleScript" &&
    [PLAYER_MODULE, CONTROL_MODULE, CAMERA_MODULE].includes(parent.get("Source"));
  return isStandIn
    ? "Headless, PlayerModule is a stand-in without Roblox's inner camera and control modules. A script that patches them runs only in Studio."
    : undefined;
}

/** Adds what the game has not supplied itself. */
export function addPlayerScripts(server: World): void {
  const starter = server.service("StarterPlayer");
  const scripts = server.supply(starter, "StarterPlayerScripts");
  if (!scripts.findChild("RbxCharacterSounds"))
    createWith("LocalScript", scripts, "RbxCharacterSounds", { Source: CHARACTER_SOUNDS });
  if (server.store.get(starter.id, "CreateDefaultPlayerModule") === false) return;
  if (!scripts.findChild("PlayerScriptsLoader"))
    createWith("LocalScript", scripts, "PlayerScriptsLoader", { Source: LOADER });
  if (scripts.findChild("PlayerModule")) return;
  const module = createWith("ModuleScript", scripts, "PlayerModule", { Source: PLAYER_MODULE });
  createWith("ModuleScript", module, "ControlModule", { Source: CONTROL_MODULE });
  createWith("ModuleScript", module, "CameraModule", { Source: CAMERA_MODULE });
}

/** False while a game has switched the keyboard off with `GetControls():Disable()`. */
export function areControlsEnabled(player: Instance): boolean {
  const controls = player.findChildOfClass("PlayerScripts")?.findChild("PlayerModule")?.findChild("ControlModule");
  return controls === undefined || player.world.store.getAttribute(controls.id, "Enabled")?.value !== false;
}
