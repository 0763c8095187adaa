for name, className in { Event = "RemoteEvent", Late = "RemoteEvent", Lossy = "UnreliableRemoteEvent" } do
	add(className, storage, name)
end
for _, name in { "Echo", "Broken", "Slow", "Ask" } do
	add("RemoteFunction", storage, name)
end
add("Folder", game.ServerStorage, "Hidden")

server([[
	raises("FireServer can only be called from the client", function() storage.Event:FireServer() end)
	raises("must be a Player", function() storage.Event:FireClient(workspace) end)
	storage.Echo.OnServerInvoke = function(_, ...) return ... end
	storage.Broken.OnServerInvoke = function() error("out of order", 0) end
	local player = players.PlayerAdded:Wait()
	for number = 1, 300 do storage.Late:FireClient(player, number) end
	storage.Lossy:FireClient(player, "nobody listens")
	task.wait(1)
	storage.Slow.OnServerInvoke = function() return "at last" end
	storage.Event:FireAllClients(game.ServerStorage.Hidden, Instance.new("Folder", storage), player)
	storage.Lossy:FireAllClients(string.rep("x", 1001))
	storage.Lossy:FireAllClients("small")
	equal(storage.Ask:InvokeClient(player, 20), 21)
	equal(storage.Event.OnServerEvent:Wait(), player)
	task.delay(0.5, player.Kick, player)
	raises("disconnected", function() storage.Ask:InvokeClient(player, "never") end)
]])
client(1, [[
	raises("FireAllClients can only be called from the server", function() storage.Event:FireAllClients() end)
	local sent = setmetatable({ name = "a", call = print, [workspace] = 1 }, { __index = { inherited = true } })
	local dictionary, mixed, own, gap, frame, part =
		storage.Echo:InvokeServer(sent, { 1, 2, key = 3 }, Instance.new("Part"), nil, CFrame.new(1, 2, 3), workspace.Baseplate)
	equal(dictionary.name, "a")
	equal(dictionary.call or dictionary.inherited or dictionary[workspace] or getmetatable(dictionary), nil)
	equal(#mixed, 2)
	equal(mixed.key or own or gap, nil)
	equal(frame, CFrame.new(1, 2, 3))
	equal(part, workspace.Baseplate)
	raises("out of order", function() storage.Broken:InvokeServer() end)

	local late, lossy, event = {}, {}, nil
	storage.Late.OnClientEvent:Connect(function(number) table.insert(late, number) end)
	storage.Lossy.OnClientEvent:Connect(function(text) table.insert(lossy, text) end)
	storage.Event.OnClientEvent:Connect(function(...) event = table.pack(...) end)
	equal(storage.Slow:InvokeServer(), "at last")
	task.wait()
	equal(#late, 256)
	equal(late[256], 256)
	equal(table.concat(lossy), "small")
	equal(event[1], nil)
	equal(event[2], storage.Folder)
	equal(event[3], me)

	storage.Ask.OnClientInvoke = function(number) return if number == "never" then coroutine.yield() else number + 1 end
	task.wait(0.2)
	storage.Event:FireServer()
]])
equal(play(1), "passed")
