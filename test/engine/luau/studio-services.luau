local Editor = game:GetService("ScriptEditorService")
local module = Instance.new("ModuleScript", game:GetService("ServerStorage"))
local long = string.rep("-- padding\n", 20000)
Editor:UpdateSourceAsync(module, function()
	return long
end)
assert(Editor:GetEditorSource(module) == long)

module.Source = "local é = 1\nreturn 2"
equal(Editor:FindScriptDocument(module), nil)
assert(Editor:OpenScriptDocumentAsync(module))
local document = Editor:FindScriptDocument(module)
equal(document:GetLineCount(), 2)
assert(document:EditTextAsync("3", 2, 8, 2, 9))
equal(document:GetLine(2), "return 3")
equal(game:GetService("StudioService").ActiveScript, module)
assert(document:CloseAsync())

local Selection = game:GetService("Selection")
Selection:Set({ module })
equal(Selection:Get()[1], module)
module:Destroy()
equal(#Selection:Get(), 0)

local LogService = game:GetService("LogService")
task.defer(warn, "careful", 1)
local message, messageType = LogService.MessageOut:Wait()
equal(message, "careful 1")
equal(messageType, Enum.MessageType.MessageWarning)
task.defer(function()
	error("on purpose", 0)
end)
equal(game:GetService("ScriptContext").Error:Wait(), "on purpose")

-- Code that selftest runs is given no plugin.
if plugin then
	plugin:SetSetting("example", { size = 2 })
	equal(plugin:GetSetting("example").size, 2)
end

local Reflection = game:GetService("ReflectionService")
equal(Reflection:GetClass("Nope"), nil)
assert(Reflection:GetClass("Part").Permits.New and not Reflection:GetClass("BasePart").Permits.New)
local properties = {}
for _, property in Reflection:GetPropertiesOfClass("Part") do
	properties[property.Name] = property
end
equal(properties.Size.Type.ScriptType, "Vector3")
assert(properties.Size.Permits.Write and not properties.Mass.Permits.Write)

local RunService = game:GetService("RunService")
assert(RunService:IsEdit() and not RunService:IsRunning())
