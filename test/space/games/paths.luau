server(STAGE .. [[
	local function find(start, finish, agent)
		local path = game:GetService("PathfindingService"):CreatePath(agent)
		path:ComputeAsync(start, finish)
		local points, labels, length = path:GetWaypoints(), {}, 0
		for index, point in points do
			labels[point.Label] = point
			length += (point.Position - points[math.max(index - 1, 1)].Position).Magnitude
		end
		equal(path.Status, if #points > 0 then Enum.PathStatus.Success else Enum.PathStatus.NoPath)
		return length, labels, path
	end

	local length, labels, path = find(V(100, 3, 10), V(250, 3, 100))
	about(length, V(150, 0, 90).Magnitude, 0.5)
	near(path:GetWaypoints()[2].Position.Y, 0)
	local blocked
	path.Blocked:Connect(function(index) blocked = index end)
	part(V(175, 10, 55), V(2, 20, 40))
	task.wait(0.5)
	about(blocked, 23, 2)
	assert(find(V(165, 3, 55), V(185, 3, 55)) > 45, "around a wall")

	part(V(300, 10, -21.5), V(2, 20, 40))
	part(V(300, 10, 21.5), V(2, 20, 40))
	about(find(V(290, 0, 0), V(310, 0, 0), { AgentRadius = 1 }), 20, 1)
	assert(find(V(290, 0, 0), V(310, 0, 0), { AgentRadius = 3 }) > 80, "a wide agent avoids a narrow door")

	part(V(400, 2.5, 0), V(16, 5, 16))
	part(V(420, 4.5, 0), V(16, 1, 16))
	length, labels = find(V(380, 0, 0), V(400, 5, 0))
	assert(labels.Jump.Action == Enum.PathWaypointAction.Jump and labels.Jump.Position.Y == 5)
	assert(find(V(400, 5, 0), V(420, 5, 0)) < 25, "across a gap")
	equal(find(V(380, 0, 0), V(400, 5, 0), { AgentCanJump = false }), 0)

	local tower = part(V(500, 10, 0), V(16, 20, 16))
	part(V(491, 10, 0), V(2, 20, 2), nil, "TrussPart")
	equal(find(V(470, 0, 0), V(500, 20, 0)), 0)
	assert(select(2, find(V(470, 0, 0), V(500, 20, 0), { AgentCanClimb = true })).Climb)
	local link = Instance.new("PathfindingLink")
	link.Attachment0, link.Attachment1 = Instance.new("Attachment", tower), Instance.new("Attachment", tower)
	link.Attachment0.WorldPosition, link.Attachment1.WorldPosition = V(500, 0, 15), V(500, 20, 0)
	link.Label, link.Parent = "Lift", tower
	equal(select(2, find(V(470, 0, 0), V(500, 20, 0))).Lift.Action, Enum.PathWaypointAction.Custom)

	local zone = part(V(600, 2, 0), V(10, 4, 30), { CanCollide = false })
	Instance.new("PathfindingModifier", zone).Label = "Danger"
	assert(select(2, find(V(580, 0, 0), V(620, 0, 0))).Danger)
	for _, cost in { 50, math.huge } do
		assert(find(V(580, 0, 0), V(620, 0, 0), { Costs = { Danger = cost } }) > 48)
	end
	part(V(700, 0.1, 0), V(10, 0.2, 30), { Material = Enum.Material.Neon })
	for _, cost in { 50, math.huge } do
		assert(find(V(680, 0, 0), V(720, 0, 0), { Costs = { Neon = cost } }) > 48, `a cost of {cost}`)
	end
	local door = part(V(800, 10, 0), V(2, 20, 40))
	Instance.new("PathfindingModifier", door).PassThrough = true
	about(find(V(790, 0, 0), V(810, 0, 0)), 20, 0.5)
]])
equal(play(1), "passed")
