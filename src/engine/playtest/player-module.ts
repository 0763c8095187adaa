import type { Instance } from "../instances/instance.js";
import type { World } from "../world.js";
import { createWith } from "./characters/rigs.js";

// The engine itself moves characters and cameras. These stand in for the scripts through which games reach Roblox's.

const LOADER = `require(script.Parent:WaitForChild("PlayerModule"))`;

const PLAYER_MODULE = `local PlayerModule = { controls = require(script.ControlModule), cameras = require(script.CameraModule) }
function PlayerModule:GetControls()
	return self.controls
end
function PlayerModule:GetCameras()
	return self.cameras
end
return PlayerModule
`;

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

/** Adds what the game has not supplied itself. */
export function addPlayerScripts(server: World): void {
  const starter = server.service("StarterPlayer");
  if (server.store.get(starter.id, "CreateDefaultPlayerModule") === false) return;
  const scripts = server.supply(starter, "StarterPlayerScripts");
  if (!scripts.findChild("PlayerScriptsLoader"))
    createWith("LocalScript", scripts, "PlayerScriptsLoader", { Source: LOADER });
  if (scripts.findChild("PlayerModule")) return;
  const module = createWith("ModuleScript", scripts, "PlayerModule", { Source: PLAYER_MODULE });
  createWith("ModuleScript", module, "ControlModule", { Source: CONTROL_MODULE });
  createWith("ModuleScript", module, "CameraModule", { Source: "return {}" });
}

/** False while a game has switched the keyboard off with `GetControls():Disable()`. */
export function areControlsEnabled(player: Instance): boolean {
  const controls = player.findChildOfClass("PlayerScripts")?.findChild("PlayerModule")?.findChild("ControlModule");
  return controls === undefined || player.world.store.getAttribute(controls.id, "Enabled")?.value !== false;
}
