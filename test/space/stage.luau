local V = Vector3.new
local function part(position, size, properties, class)
	local made = Instance.new(class or "Part")
	made.Anchored, made.Size, made.Position = true, size, position
	for name, value in properties or {} do
		made[name] = value
	end
	made.Parent = workspace
	return made
end
local function about(actual, expected, tolerance)
	local gap = if typeof(actual) == "Vector3" then (actual - expected).Magnitude else math.abs(actual - expected)
	if not (gap <= tolerance) then
		error(`expected about {expected}, got {actual}`, 2)
	end
end
local function npc(position)
	local model = Instance.new("Model")
	local root = part(position + V(0, 3, 0), V(2, 2, 1), { Name = "HumanoidRootPart", Anchored = false })
	local legs = part(position + V(0, 1, 0), V(2, 2, 1), { Name = "Left Leg", Anchored = false, CanCollide = false })
	local weld = Instance.new("WeldConstraint", root)
	weld.Part0, weld.Part1 = root, legs
	root.Parent, legs.Parent = model, model
	local humanoid = Instance.new("Humanoid", model)
	model.Parent = workspace
	return humanoid, root
end
local function walk(humanoid, point)
	humanoid:MoveTo(point)
	return humanoid.MoveToFinished:Wait()
end
