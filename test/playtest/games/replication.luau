local secret = add("Model", game.ServerStorage, "Secret")
secret.PrimaryPart = add("Part", secret, "Core", { Anchored = true, Color = Color3.new(1, 0, 0) })
add("ObjectValue", storage, "Pointer", { Value = secret })
add("IntValue", storage, "Number")
add("RemoteFunction", storage, "Do")
add("ScreenGui", game.StarterGui, "Hud")

server([[
	local secret, copy = game.ServerStorage.Secret, nil
	local steps = {
		reveal = function() secret.Parent = workspace end,
		hide = function() secret.Parent = game.ServerStorage end,
		alter = function()
			secret.Core.Transparency = 0.5
			secret.Core:SetAttribute("Heat", 3)
			secret.Core:AddTag("Hot")
		end,
		clone = function()
			copy = secret:Clone()
			copy.Parent = workspace
			copy.Name = "Copy"
			return copy
		end,
		destroy = function() copy:Destroy() end,
		count = function() for value = 1, 5 do storage.Number.Value = value end end,
		swap = function()
			local inner = Instance.new("Folder", storage.Number)
			task.wait(0.1)
			storage.Number.Parent = workspace
			inner.Parent = storage
			workspace.Number.Parent = inner
		end,
		look = function() return workspace.Baseplate.Transparency, workspace:FindFirstChild("Mine") end,
	}
	storage.Do.OnServerInvoke = function(_, step) return steps[step]() end
]])
client(2, [[
	local function ask(step) return storage.Do:InvokeServer(step) end
	equal(#game.ServerStorage:GetChildren() + #game.ServerScriptService:GetChildren(), 0)
	equal(storage.Pointer.Value, nil)
	me.PlayerGui:WaitForChild("Hud")
	if me.Name == "Player2" then
		equal(players.Player1:FindFirstChild("PlayerGui"), nil)
		equal(players.Player1.UserId, -1)
		workspace:WaitForChild("Copy")
		equal(workspace.Baseplate.Transparency, 0)
	else
		workspace.Baseplate.Transparency = 1
		Instance.new("Part", workspace).Name = "Mine"
		local transparency, mine = ask("look")
		equal(transparency, 0)
		equal(mine, nil)

		ask("reveal")
		local secret = workspace.Secret
		equal(storage.Pointer.Value, secret)
		equal(secret.PrimaryPart, secret.Core)
		equal(secret.Core.Color, Color3.new(1, 0, 0))
		ask("hide")
		equal(secret.Parent, nil)
		ask("alter")
		equal(secret.Core.Transparency, 0)
		ask("reveal")
		equal(workspace.Secret, secret)
		equal(secret.Core.Transparency, 0.5)
		equal(secret.Core:GetAttribute("Heat"), 3)
		equal(game:GetService("CollectionService"):GetTagged("Hot")[1], secret.Core)

		local arrived
		workspace.ChildAdded:Once(function(child) arrived = `{child.Name} {child.PrimaryPart.Transparency}` end)
		local copy = ask("clone")
		equal(arrived, "Copy 0.5")
		equal(copy.PrimaryPart, copy.Core)
		task.wait(0.1)
		ask("destroy")
		raises("locked", function() copy.Parent = workspace end)

		local number, seen = storage.Number, {}
		number.Changed:Connect(function(value) table.insert(seen, value) end)
		ask("count")
		equal(table.concat(seen, " "), "5")
		ask("swap")
		equal(number:GetFullName(), "ReplicatedStorage.Folder.Number")
	end
]])
equal(play(2), "passed")
equal(secret.Parent, game.ServerStorage)
equal(secret.Core.Transparency, 0)
