-- Each script notes in its own DataModel that it has run.
local function marker(className, parent, name, properties)
	local made = add(className, parent, name, properties)
	made.Source = `_G.{name} = (_G.{name} or 0) + 1`
end
local containers = {
	Workspace = workspace,
	Scripts = game.ServerScriptService,
	Stored = game.ServerStorage,
	Shared = storage,
	First = game.ReplicatedFirst,
	Gui = game.StarterGui,
	Pack = game.StarterPack,
	Body = starter.StarterCharacterScripts,
	Own = starter.StarterPlayerScripts,
}
for name, container in containers do
	marker("Script", container, `server{name}`)
	marker("LocalScript", container, `local{name}`)
end
marker("Script", storage, "serverContext", { RunContext = "Server" })
marker("Script", workspace, "clientContext", { RunContext = "Client" })
marker("Script", workspace, "disabled", { Enabled = false })
marker("Script", workspace, "unsaved", { Archivable = false })
add("Script", game.ServerStorage, "Counter", { Source = "while true do _G.count += 1 task.wait() end" })
add("Script", game.ServerStorage, "Leaver", { Source = "script:Destroy() task.wait() _G.wentOn = true" })
add("LocalScript", game.ReplicatedFirst, "Loading", {
	Source = "shared.loadedAtFirst = game:IsLoaded() game.Loaded:Wait() shared.loadedLater = game:IsLoaded()",
})

local RAN = [[
	task.wait(1)
	local ran = {}
	for name, count in _G do table.insert(ran, if count == 1 then name else name .. count) end
	table.sort(ran)
	ran = table.concat(ran, " ")
]]
server(RAN .. [[
	equal(ran, "serverBody serverContext serverGui serverPack serverScripts serverWorkspace")
	raises("loadstring() is not available", function() loadstring("") end)
	equal(game:GetService("StudioTestService"):GetTestArgs(), "arguments")

	workspace.disabled.Enabled = true
	task.wait()
	equal(_G.disabled, 1)

	_G.count = 0
	local counter = game.ServerStorage.Counter
	local function isCounting()
		task.wait()
		local before = _G.count
		task.wait(0.1)
		return _G.count > before
	end
	counter.Parent = workspace
	equal(isCounting(), true)
	counter.Enabled = false
	equal(isCounting(), false)
	counter.Enabled = true
	equal(isCounting(), true)
	counter:Destroy()
	equal(isCounting(), false)

	game.ServerStorage.Leaver.Parent = workspace
	task.wait(0.1)
	equal(_G.wentOn, true)
]])
client(1, RAN .. [[
	equal(ran, "clientContext localBody localFirst localGui localOwn localPack")
	equal(shared.loadedAtFirst, false)
	equal(shared.loadedLater, true)
	local controls = require(me.PlayerScripts:WaitForChild("PlayerModule")):GetControls()
	controls:Disable()
	equal(controls:GetMoveVector(), Vector3.zero)
]])
equal(play(1), "passed")
