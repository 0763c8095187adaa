equal(Instance.new("IntValue").Name, "Value")
local bounded = Instance.new("IntConstrainedValue")
bounded.Value = 50
equal(bounded.Value, 10)

local part = Instance.new("Part")
part.Size = Vector3.new(2, 2, 2)
near(part.Mass, 5.6)
part.Shape = Enum.PartType.Ball
part.CustomPhysicalProperties = PhysicalProperties.new(3, 0, 0)
near(part:GetMass(), 4 * math.pi)

local doomed = Instance.new("Folder", part)
game:GetService("Debris"):AddItem(doomed, 0.05)
equal(doomed.Parent, part)
doomed.Destroying:Wait()

local base = Instance.new("Part")
base.Anchored, base.Size, base.Position, base.Parent = true, Vector3.new(20, 4, 20), Vector3.new(900, 900, 900), workspace
local model = Instance.new("Model")
local crate = Instance.new("Part", model)
crate.Anchored, crate.Size = true, Vector3.new(2, 2, 2)
model.PrimaryPart, model.Parent = crate, workspace
model:MoveTo(Vector3.new(900, 950, 900))
near(crate.Position, Vector3.new(900, 950, 900))
model:MoveTo(base.Position)
assert(crate.Position.Y >= 902.99 and crate.Position.Y < 905, "MoveTo rises above what is in the way")
model.Parent, base.Parent = nil, nil

local words = Instance.new("LocalizationTable")
words:SetEntries({ { Key = "Greeting", Source = "Hello {1}", Values = { es = "Hola {1}" } } })
equal(words:GetTranslator("es-es"):FormatByKey("Greeting", { "Ana" }), "Hola Ana")
equal(words:GetEntries()[1].Key, "Greeting")

local value, speed = 0, 0
for _ = 1, 120 do
	value, speed = game:GetService("TweenService"):SmoothDamp(value, 10, speed, 0.1, nil, 1 / 60)
	assert(value <= 10.001, "a critically damped spring does not overshoot")
end
near(value, 10)
