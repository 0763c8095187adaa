local shared = SharedTable.new({ count = 1, nested = { 5 }, [3] = Vector3.one })
equal(typeof(shared), "SharedTable")
equal(SharedTable.size(shared), 3)
equal(shared[3], Vector3.one)
equal(SharedTable.increment(shared, "count", 2), 1)
SharedTable.update(shared, "count", function(count)
	return count * 2
end)
equal(shared.count, 6)

local seen = 0
for key, value in shared do
	equal(shared[key], value)
	seen += 1
end
equal(seen, 3)

local shallow, deep = SharedTable.clone(shared), SharedTable.cloneAndFreeze(shared, true)
shared.nested[1] = 6
equal(shallow.nested[1], 6)
equal(deep.nested[1], 5)
assert(not pcall(function()
	deep.nested[1] = 7
end))
assert(not pcall(function()
	shared[-1] = true
end))
assert(not pcall(function()
	shared.part = Instance.new("Part")
end))

local registry = game:GetService("SharedTableRegistry")
registry:SetSharedTable("Probe", shared)
equal(registry:GetSharedTable("Probe").count, 6)
registry:SetSharedTable("Probe", nil)
