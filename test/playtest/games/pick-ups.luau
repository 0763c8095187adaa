add("Tool", game.StarterPack, "Spell", { RequiresHandle = false })
add("Part", add("Tool", workspace, "Torch"), "Handle", { Position = Vector3.new(20, 3, 0) })
add("Team", game.Teams, "Red", { TeamColor = BrickColor.Red(), AutoAssignable = false })
add("SpawnLocation", workspace, "RedPad", {
	Position = Vector3.new(60, 0.5, 0),
	Size = Vector3.new(8, 1, 8),
	Anchored = true,
	Neutral = false,
	TeamColor = BrickColor.Red(),
	AllowTeamChangeOnTouch = true,
})

server([[
	local player = players.PlayerAdded:Wait()
	local character, torch = characterOf(player), workspace.Torch
	task.wait(0.5)
	character:PivotTo(CFrame.new(20, 3, 0))
	torch.Equipped:Wait()
	equal(torch.Parent, character)
	repeat task.wait() until torch.Parent == workspace
	task.wait(0.5)
	equal(torch.Parent, workspace)
	equal(player.Team, nil)
	character:PivotTo(CFrame.new(60, 4, 0))
	equal(game.Teams.Red.PlayerAdded:Wait(), player)
]])
client(1, [[
	local input, character = game:GetService("UserInputService"):CreateVirtualInput(), characterOf(me)
	local function press(key)
		input:SendKey(true, key)
		input:SendKey(false, key)
		task.wait(0.1)
		return tostring(character:FindFirstChildOfClass("Tool"))
	end
	character:WaitForChild("Torch")
	equal(press("One"), "Spell")
	equal(press("One"), "nil")
	game.StarterGui:SetCoreGuiEnabled("Backpack", false)
	equal(press("Two"), "nil")
	game.StarterGui:SetCoreGuiEnabled("Backpack", true)
	equal(press("Two"), "Torch")
	equal(press("Backspace"), "nil")
]])
equal(play(1), "passed")
