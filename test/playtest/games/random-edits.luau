-- Whatever the server does to the tree, a client that was there and one that joins meanwhile end up with the same.
add("RemoteFunction", storage, "Describe")
add("Folder", storage, "Shown")
add("Folder", game.ServerStorage, "Hidden")
local DESCRIBE = [[
	local function describe(top)
		local lines = {}
		for _, each in top:GetDescendants() do
			local target = each.Value
			table.insert(lines, table.concat({
				each:GetFullName(),
				if target and target:IsDescendantOf(top) then target:GetFullName() else "nil",
				tostring(each:GetAttribute("Number")),
				tostring(each:HasTag("Marked")),
			}, " "))
		end
		table.sort(lines)
		return table.concat(lines, "\n")
	end
]]
server(DESCRIBE .. [[
	local random, shown, made = Random.new(), storage.Shown, {}
	local function any() return made[random:NextInteger(1, math.max(#made, 1))] end
	local function place()
		local number = random:NextInteger(1, 8)
		return if number <= 2 then shown elseif number == 3 then game.ServerStorage.Hidden elseif number == 4 then nil else any()
	end
	local edits = {
		function() table.insert(made, Instance.new("ObjectValue", place())) end,
		function() any().Parent = place() end,
		function() any().Parent = place() end,
		function() any().Parent = place() end,
		function() any().Name = random:NextInteger(1, 1000) end,
		function() any().Value = any() end,
		function() any():SetAttribute("Number", if random:NextNumber() < 0.3 then nil else random:NextInteger(1, 9)) end,
		function() any():AddTag("Marked") end,
		function() any():RemoveTag("Marked") end,
		function() if #made > 12 then table.remove(made, random:NextInteger(1, #made)):Destroy() end end,
		function()
			local copy = any():Clone()
			if #copy:GetDescendants() < 5 then copy.Parent = place() end
		end,
	}
	task.wait(0.5)
	for round = 1, 150 do
		for _ = 1, random:NextInteger(1, 40) do
			pcall(edits[random:NextInteger(1, #edits)])
		end
		if round == 50 then game:GetService("StudioTestService"):AddPlayers(1) task.wait(0.5) end
		local expected = describe(shown)
		for _, player in players:GetPlayers() do
			equal(storage.Describe:InvokeClient(player), expected)
		end
	end
]])
client(1, DESCRIBE .. [[storage.Describe.OnClientInvoke = function() return describe(storage.Shown) end]])
for _, seed in { 7, 29 } do
	equal(play(1, seed), "passed")
end
