local model = Instance.new("Model")
local function addPart(position)
	local part = Instance.new("Part", model)
	part.Size = Vector3.new(2, 2, 2)
	part.Position = position
	return part
end
local left, right = addPart(Vector3.new(-4, 0, 0)), addPart(Vector3.new(4, 2, 0))

local centre, size = model:GetBoundingBox()
near(centre.Position, Vector3.new(0, 1, 0))
near(size, Vector3.new(10, 4, 2))

model.PrimaryPart = left
model:PivotTo(CFrame.new(0, 10, 0) * CFrame.Angles(0, math.pi / 2, 0))
near(left.Position, Vector3.new(0, 10, 0))
near(right.Position, Vector3.new(0, 12, -8))
near(right.Orientation, Vector3.new(0, 90, 0))
near(model:GetExtentsSize(), Vector3.new(10, 4, 2))

local attachment = Instance.new("Attachment", right)
attachment.Position = Vector3.new(1, 0, 0)
near(attachment.WorldPosition, Vector3.new(0, 12, -9))

model:ScaleTo(2)
near(model:GetScale(), 2)
near(right.Size, Vector3.new(4, 4, 4))
near(attachment.WorldPosition, Vector3.new(0, 14, -18))

left.PivotOffset = CFrame.new(0, -2, 0)
left:PivotTo(CFrame.identity)
near(left.Position, Vector3.new(0, 2, 0))

left.Orientation = Vector3.new(10, 20, 30)
near(left.CFrame.LookVector, CFrame.fromOrientation(math.rad(10), math.rad(20), math.rad(30)).LookVector)
near(left.Position, Vector3.new(0, 2, 0))
left.Size = Vector3.new(0, 5000, 1)
near(left.Size, Vector3.new(0.001, 2048, 1))

attachment.Axis = Vector3.new(0, 3, 0)
near(attachment.CFrame.RightVector, Vector3.yAxis)
near(attachment.CFrame.UpVector:Dot(Vector3.yAxis), 0)
local tool = Instance.new("Tool")
tool.GripForward = Vector3.xAxis
near(tool.Grip.LookVector, Vector3.xAxis)
