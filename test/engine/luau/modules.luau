-- Under selftest, the global is Studlink's own loader.
local require = getfenv(0).require

local folder = Instance.new("Folder")
local function newModule(name, source)
	local module = Instance.new("ModuleScript", folder)
	module.Name = name
	module.Source = source
	return module
end

local slow = newModule("Slow", "task.wait() return { script = script, plugin = plugin }")
local early
task.spawn(function()
	early = require(slow)
end)
local result = require(slow)
equal(result, early)
equal(result.script, slow)
equal(result.plugin, nil)
equal(require(newModule("ByPath", 'return require("./Slow")')), result)

raises("exactly one value", function()
	require(newModule("Empty", ""))
end)
raises("error while loading", function()
	require(newModule("Broken", "return +"))
end)
raises("error while loading", function()
	require(newModule("Cycle", "return require(script)"))
end)
raises("invalid argument", function()
	require(folder)
end)

equal(loadstring("return workspace, ...")(1), workspace)
local chunk, message = loadstring("\nreturn +", "=mine")
equal(chunk, nil)
equal(string.sub(message, 1, 7), "mine:2:")

getfenv(0).greeting = "hello"
equal(loadstring("return greeting")(), "hello")

_G.count, shared.count = 1, 2
equal(require(newModule("Counts", "return _G.count + shared.count")), 3)
