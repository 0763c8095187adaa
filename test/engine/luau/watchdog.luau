local ScriptContext = game:GetService("ScriptContext")

local part = Instance.new("Part")
ScriptContext:SetTimeout(0.2)
local runaway = task.defer(function()
	part.Name = "Kept"
	while true do
		pcall(function()
			while true do
			end
		end)
	end
end)
task.wait()
ScriptContext:SetTimeout(10)
equal(coroutine.status(runaway), "dead")
equal(part.Name, "Kept")
