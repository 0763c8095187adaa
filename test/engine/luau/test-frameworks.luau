-- What test frameworks and the libraries that they test rely on.

-- A function takes the globals of the function that made it, and shares that table.
local function outer()
	return function()
		return injected
	end
end
local inner = setfenv(outer, setmetatable({}, { __index = getfenv(1) }))()
getfenv(inner).injected = "late"
equal(inner(), "late")
equal(getfenv(outer), getfenv(inner))

-- A traceback names local functions and methods, also from a handler of xpcall after a yield.
local runner = {}
local function innermost()
	task.wait()
	error("sample")
end
function runner.runNode()
	return xpcall(innermost, function(message)
		return debug.traceback(message, 2)
	end)
end
local _, trace = runner.runNode()
for _, word in { "sample", "innermost", "runNode" } do
	assert(string.find(trace, word, 1, true), `no {word} in {trace}`)
end

-- A thrown table reaches the handler as it is.
local thrown = {}
equal(select(2, pcall(error, thrown)), thrown)

-- Renderers read a property's default from a new instance.
equal(Instance.new("StringValue").Name, "Value")
equal(Instance.new("StringValue").Value, "")
equal(Instance.new("ObjectValue").Value, nil)
equal(Instance.new("Frame").Name, "Frame")
