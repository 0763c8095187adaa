server(STAGE .. [[
	local humanoid, root = npc(V(100, 20, 0))
	local states = {}
	humanoid.StateChanged:Connect(function(_, state) table.insert(states, state.Name) end)
	task.wait(1)
	near(root.Position.Y, 3)
	equal(table.concat(states, " "), "Freefall Landed Running")
	equal(humanoid.FloorMaterial, Enum.Material.Plastic)

	local began = time()
	assert(walk(humanoid, V(133, 0, 0)))
	about(time() - began, 2, 0.1)
	about(root.CFrame.LookVector, V(1, 0, 0), 0.01)

	local peak = 0
	humanoid.Jump = true
	for _ = 1, 60 do
		task.wait()
		peak = math.max(peak, root.Position.Y - 3)
	end
	about(peak, 50 ^ 2 / 2 / workspace.Gravity, 0.05)

	part(V(140, 0.75, 0), V(4, 1.5, 10))
	part(V(152, 5, 0), V(10, 10, 12), { Orientation = V(0, 90, 0) }, "WedgePart")
	part(V(163, 5, 0), V(10, 10, 10))
	assert(walk(humanoid, V(163, 0, 0)), "a step and a slope")
	near(root.Position.Y, 13)

	local wall = part(V(190, 5, 0), V(0.2, 10, 20))
	local bumped
	wall.Touched:Connect(function(hit) bumped = hit.Parent end)
	began = time()
	assert(not walk(humanoid, V(200, 0, 0)))
	about(time() - began, 8, 0.05)
	about(root.Position, V(188.9, 3, 0), 0.05)
	equal(bumped, root.Parent)

	part(V(180, 8, 20), V(2, 16, 2), nil, "TrussPart")
	part(V(180, 8, 26), V(10, 16, 10))
	walk(humanoid, V(180, 0, 10))
	assert(walk(humanoid, V(180, 0, 26)) and table.find(states, "Climbing"), "a ladder")
	task.wait(0.5)
	near(root.Position.Y, 19)

	local seat = part(V(200, 0.5, 50), V(2, 1, 2), nil, "Seat")
	root.CFrame = CFrame.new(200, 3, 40)
	humanoid:MoveTo(seat.Position)
	assert(select(2, humanoid.Seated:Wait()) == seat and seat.Occupant == humanoid)
	near(root.Position, V(200, 2.5, 50))
	task.wait(0.1)
	humanoid.Jump = true
	task.wait(0.2)
	assert(seat.Occupant == nil and not seat:FindFirstChild("SeatWeld") and root.Position.Y > 5)

	part(V(250, 0.5, 0), V(40, 1, 10), { AssemblyLinearVelocity = V(10, 0, 0) })
	walk(humanoid, root.Position)
	root.CFrame = CFrame.new(240, 4, 0)
	task.wait(1)
	about(root.Position.X, 250, 2)

	part(V(250, 0.5, 30), V(10, 1, 10), { AssemblyLinearVelocity = V(0, 100, 0) })
	root.CFrame = CFrame.new(250, 4, 30)
	task.wait(0.5)
	assert(root.Position.Y > 25, "a trampoline")

	workspace.Terrain:FillBall(V(300, -20, 0), 30, Enum.Material.Grass)
	root.CFrame = CFrame.new(272, 3, 0)
	assert(walk(humanoid, V(300, 0, 0)))
	assert(root.Position.Y > 12 and humanoid.FloorMaterial == Enum.Material.Grass)

	local net, caught = part(V(5000, -400, 0), V(50, 0.2, 50), { CanCollide = false }), false
	net.Touched:Connect(function() caught = true end)
	root.CFrame = CFrame.new(5000, 0, 0)
	humanoid.Died:Wait()
	assert(caught and root.Parent == nil)
]])
equal(play(1), "passed")
