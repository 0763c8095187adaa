local function weldedPair(x)
	local model = Instance.new("Model")
	local weld = Instance.new("Weld", model)
	for index = 0, 1 do
		local part = Instance.new("Part", model)
		part.Position, part.Anchored = Vector3.new(x, 200, 0), index == 0
		weld[`Part{index}`] = part
	end
	model.Parent = workspace
	return weld
end
local exposed, shielded, distant = weldedPair(0), weldedPair(5), weldedPair(50)
Instance.new("ForceField", shielded.Parent)

local explosion, hits = Instance.new("Explosion"), 0
explosion.Position, explosion.BlastRadius, explosion.Parent = Vector3.new(0, 200, 0), 10, workspace
explosion.Hit:Connect(function()
	hits += 1
end)
task.wait(0.1)
equal(hits, 4)
equal(exposed.Parent, nil)
assert(shielded.Parent and distant.Parent)
