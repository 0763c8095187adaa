local tests, simulation = game:GetService("StudioTestService"), game:GetService("HeadlessSimulation")
local starter, storage = game.StarterPlayer, game.ReplicatedStorage

local function add(className, parent, name, properties)
	local instance = Instance.new(className)
	instance.Name = name
	for property, value in properties or {} do
		instance[property] = value
	end
	instance.Parent = parent
	return instance
end

local function server(source)
	local ending = [[ while #game.ReplicatedStorage.Passed:GetChildren() < game.ReplicatedStorage.Passed.Value do
		task.wait()
	end
	game:GetService("StudioTestService"):EndTest(result or "passed")]]
	local counting = [[storage.Pass.OnServerEvent:Connect(function() Instance.new("Folder", storage.Passed) end) ]]
	return add("Script", game.ServerScriptService, "Server", { Source = GAME_PRELUDE .. counting .. source .. ending })
end

local function client(count, source)
	storage.Passed.Value = count
	local whole = GAME_PRELUDE .. source .. " storage.Pass:FireServer()"
	return add("LocalScript", starter.StarterPlayerScripts, "Client", { Source = whole })
end

local function play(players, seed)
	simulation:PrepareTest(seed)
	local limit = task.defer(function()
		simulation:StepAsync(60 * 120)
		if not tests.EditModeActive then
			print("finished:the game did not end its test")
		end
	end)
	local result = tests:ExecuteMultiplayerTestAsync(players, "arguments")
	task.cancel(limit)
	return result
end

add("RemoteEvent", storage, "Pass")
add("IntValue", storage, "Passed")
