server([[
	local root = characterOf(players.PlayerAdded:Wait()).HumanoidRootPart
	task.wait(0.2)
	root:ApplyImpulse(Vector3.yAxis * root.AssemblyMass * 80)
	equal(root.AssemblyLinearVelocity, Vector3.zero)
	equal(root:FindFirstChild("Running"), nil)
]])

client(1, [[
	local root = characterOf(me).HumanoidRootPart
	equal(root:WaitForChild("Running", 1).ClassName, "Sound")
	equal(game:GetService("UserInputService"):GetImageForKeyCode(Enum.KeyCode.ButtonA), "")
	task.wait(0.5)
	local start = root.Position.Y
	root:ApplyImpulse(Vector3.yAxis * root.AssemblyMass * 80)
	task.wait(0.3)
	assert(root.Position.Y > start + 10)
]])

equal(play(1), "passed")
