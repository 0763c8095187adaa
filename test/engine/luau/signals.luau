local bindable = Instance.new("BindableEvent")
local seen = {}
local connection = bindable.Event:Connect(function(value)
	table.insert(seen, value)
end)
equal(typeof(bindable.Event), "RBXScriptSignal")
equal(typeof(connection), "RBXScriptConnection")

local sent = setmetatable({ name = "a", [5] = Vector3.one }, {})
bindable:Fire(sent)
task.wait()
assert(seen[1] ~= sent and getmetatable(seen[1]) == nil)
equal(seen[1]["5"], Vector3.one)

connection:Disconnect()
equal(connection.Connected, false)
local count = 0
bindable.Event:Once(function()
	count += 1
end)
bindable:Fire()
bindable:Fire()
task.wait()
equal(count, 1)
equal(#seen, 1)

task.defer(bindable.Fire, bindable, 1, 2)
equal(select(2, bindable.Event:Wait()), 2)

local cyclic = {}
cyclic.self = cyclic
raises("cyclic", function()
	bindable:Fire(cyclic)
end)

local doubler = Instance.new("BindableFunction")
task.delay(0, function()
	doubler.OnInvoke = function(value)
		task.wait()
		return value * 2, "done"
	end
end)
equal(doubler:Invoke(4), 8)
raises("arithmetic", function()
	doubler:Invoke({})
end)

local folder, part, events = Instance.new("Folder"), Instance.new("Part"), {}
local function record(instance, event)
	instance[event]:Connect(function()
		events[event] = (events[event] or 0) + 1
	end)
end
for _, event in { "ChildAdded", "ChildRemoved", "DescendantAdded", "DescendantRemoving" } do
	record(folder, event)
end
for _, event in { "AncestryChanged", "Destroying", "AttributeChanged" } do
	record(part, event)
end
local moves = 0
local moved = part:GetPropertyChangedSignal("Position"):Connect(function()
	moves += 1
end)
Instance.new("Decal", part)
part.Parent = folder
part.CFrame = CFrame.new(1, 2, 3)
part:SetAttribute("Health", 1)
part:SetAttribute("Health", 1)
part:Destroy()
task.wait()
equal(moved.Connected, false)
equal(moves, 1)
for event, expected in
	{ ChildAdded = 1, ChildRemoved = 1, DescendantAdded = 2, DescendantRemoving = 2, AncestryChanged = 2, Destroying = 1, AttributeChanged = 1 }
do
	equal(`{event} {events[event]}`, `{event} {expected}`)
end

local value = Instance.new("IntValue")
task.defer(function()
	value.Name = "Score"
	value.Value = 7
end)
equal(value.Changed:Wait(), 7)
