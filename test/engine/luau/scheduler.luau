local order = {}
local function note(text)
	table.insert(order, text)
end

task.delay(0, note, "delayed")
task.defer(note, "deferred")
task.spawn(note, "spawned")
note("inline")
task.wait()
task.wait()
equal(table.concat(order, " "), "spawned inline deferred delayed")

assert(task.wait(0.05) >= 0.049)
local waited, age = wait()
assert(waited >= 0.028 and type(age) == "number")

local received
task.defer(function(...)
	received = table.pack(...)
end, 1, nil, order)
task.wait()
equal(received.n, 3)
equal(received[3], order)

local hasRun = false
local thread = task.delay(0, function()
	hasRun = true
end)
task.cancel(thread)
task.wait(0.02)
equal(hasRun, false)
equal(coroutine.status(thread), "dead")
raises("cannot cancel", function()
	task.cancel(coroutine.running())
end)

local running = coroutine.running()
task.defer(running, "passed")
equal(coroutine.yield(), "passed")

local steps = 0
coroutine.wrap(function()
	task.wait()
	steps += 1
end)()
task.wait(0.05)
equal(steps, 1)

raises("yield across", function()
	return setmetatable({}, { __index = function() task.wait() end }).field
end)
assert(game:GetService("RunService").Heartbeat:Wait() > 0)
