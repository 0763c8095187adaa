server(STAGE .. [[
	local pad, events = part(V(0, 0.5, -20), V(4, 1, 4), { CanCollide = false }), {}
	local character = characterOf(players:WaitForChild("Player1"))
	local root = character.HumanoidRootPart
	pad.Touched:Connect(function(hit) events[`began {hit.Parent.Name}`] = true end)
	pad.TouchEnded:Connect(function(hit) events[`ended {hit.Parent.Name}`] = true end)
	while root.Position.Z > -30 do task.wait() end
	assert(events["began Player1"] and events["ended Player1"])
	about(character.Humanoid.MoveDirection, V(0, 0, -1), 0.01)
	about(character.Head.Position, root.Position, 2)

	character:PivotTo(CFrame.new(200, 3, 200))
	task.wait(0.5)
	about(root.Position, V(200, 3, 192), 1.5)
	storage:SetAttribute("Teleported", true)
	task.wait(0.5)

	local blade, isCut = part(root.Position + V(10, 0, 0), V(1, 1, 8), { CanCollide = false }), false
	blade.Touched:Connect(function(hit) isCut = isCut or hit.Parent == character end)
	game:GetService("TweenService"):Create(blade, TweenInfo.new(1), { Position = root.Position - V(10, 0, 0) }):Play()
	task.wait(1)
	assert(isCut, "a tweened part touches a character at rest")
	assert(walk(character.Humanoid, V(220, 0, 200)), "the server can send a player somewhere")
]])
client(2, STAGE .. [[
	local first = characterOf(players:WaitForChild("Player1"))
	if me.Name == "Player1" then
		first:PivotTo(CFrame.new(0, 3, -10))
		workspace.CurrentCamera.CFrame = CFrame.new()
		task.wait(0.1)
		workspace.CurrentCamera.CFrame = CFrame.new()
		game:GetService("RunService"):BindToRenderStep("walk", 101, function()
			if not storage:GetAttribute("Teleported") then me:Move(V(0, 0, -1), true) end
		end)
	end
	storage:GetAttributeChangedSignal("Teleported"):Wait()
	task.wait(0.2)
	about(first.Head.Position, V(200, 4.5, 191), 3)
	about(workspace.CurrentCamera.Focus.Position, me.Character.HumanoidRootPart.Position + V(0, 1.5, 0), 0.1)
]])
equal(play(2), "passed")
