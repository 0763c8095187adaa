local function shows(value, text)
	equal(tostring(value), text)
end

local v = Vector3.new(3, 0, 4)
assert(typeof(v) == "Vector3" and v.Magnitude == 5 and v.magnitude == 5 and v.Unit:FuzzyEq(Vector3.new(0.6, 0, 0.8)))
assert(Vector3.xAxis:Cross(Vector3.yAxis) == Vector3.zAxis and v:Dot(v) == 25 and v.Dot(v, v) == 25)
shows(Vector3.new(0.1, 2, -3), "0.100000001, 2, -3")
raises("Nope is not a valid member of Vector3", function() return v.Nope end)
raises("X cannot be assigned to", function() v.X = 1 end)
assert(2 * Vector2.new(1, 2) - Vector2.one == Vector2.new(1, 3) and Vector2.new(7, 9) // 2 == Vector2.new(3, 4))
shows(Vector3int16.new(1.9, 32768, 3), "1, -32768, 3")

local frame = CFrame.new(1, 2, 3) * CFrame.Angles(0, math.pi / 2, 0)
assert(frame.LookVector:FuzzyEq(-Vector3.xAxis) and (frame * Vector3.xAxis):FuzzyEq(Vector3.new(1, 2, 2)))
assert((frame * frame:Inverse()):FuzzyEq(CFrame.identity) and frame.p == frame.Position)
assert(CFrame.lookAt(Vector3.zero, Vector3.yAxis).LookVector:FuzzyEq(Vector3.yAxis))
assert(CFrame.identity:Lerp(CFrame.Angles(1, 0, 0), 0.5):FuzzyEq(CFrame.fromAxisAngle(Vector3.xAxis, 0.5)))
for _, order in Enum.RotationOrder:GetEnumItems() do
	local angles = Vector3.new(CFrame.fromEulerAngles(0.1, -0.7, 1.2, order):ToEulerAngles(order))
	assert(angles:FuzzyEq(Vector3.new(0.1, -0.7, 1.2)), order.Name)
end
shows(CFrame.new(1, 2, 3), "1, 2, 3, 1, 0, 0, 0, 1, 0, 0, 0, 1")
raises("Invalid number of arguments: 4", function() return CFrame.new(1, 2, 3, 4) end)
raises("Vector3 expected, got number", function() return frame * 2 end)

assert(Color3.fromHex("#f80"):ToHex() == "ff8800" and Color3.fromHSV(1 / 3, 1, 1):ToHex() == "00ff00")
assert(select(3, Color3.toHSV(Color3.new(0, 0.5, 0))) == 0.5)
assert(BrickColor.new("Bright red") == BrickColor.Red() and BrickColor.new(BrickColor.Red().Color).Number == 21)
shows(BrickColor.new("no such colour"), "Medium stone grey")
shows(UDim2.fromScale(0.5, 1) + UDim2.fromOffset(2.9, 3), "{0.5, 2}, {1, 3}")

assert(typeof(Enum) == "Enums" and typeof(Enum.Material) == "Enum" and Enum.Material.Neon.EnumType == Enum.Material)
assert(({ [Enum.Material.Neon] = true })[Enum.Material:FromName("Neon")] and Enum.Material:FromValue(-1) == nil)
shows(Enum.Material.Neon, "Enum.Material.Neon")
raises("Nope is not a valid member", function() return Enum.Material.Nope end)

shows(NumberSequence.new(1, 2), "0 1 0 1 2 0 ")
assert(ColorSequence.new(Color3.new(1, 0, 0)).Keypoints[2].Value == Color3.new(1, 0, 0))
raises("at least 2 keypoints", function() return NumberSequence.new({}) end)
raises("invalid range", function() return NumberRange.new(2, 1) end)
assert(Rect.new(1, 2, 4, 8).Height == 6 and Ray.new(Vector3.zero, Vector3.xAxis):Distance(Vector3.new(5, 2, 0)) == 2)
assert(Region3.new(Vector3.one, Vector3.one * 5):ExpandToGrid(4).Size == Vector3.one * 8)
assert(Axes.new(Enum.NormalId.Left).X and not Faces.new(Enum.NormalId.Left).Right)
assert(PhysicalProperties.new(Enum.Material.Plastic).Elasticity == 0.5)
assert(Font.fromEnum(Enum.Font.SourceSansBold).Bold and Content.fromUri("") == Content.none)
assert(TweenInfo.new().EasingStyle == Enum.EasingStyle.Quad)

local params = RaycastParams.new()
params.FilterType = Enum.RaycastFilterType.Include
assert(params.FilterType == Enum.RaycastFilterType.Include and #params.FilterDescendantsInstances == 0)
assert(params.IncludeInstances == nil)
params.IncludeInstances = { workspace }
equal(params.IncludeInstances[1], workspace)
equal(FloatCurveKey.new(1, 2, Enum.KeyInterpolationMode.Linear).Value, 2)
equal(Path2DControlPoint.new(UDim2.fromOffset(1, 2)).LeftTangent, UDim2.new())

local random = Random.new(7)
local twin = random:Clone()
for _ = 1, 50 do
	local roll = random:NextInteger(1, 6)
	assert(roll >= 1 and roll <= 6 and roll == twin:NextInteger(1, 6))
end

local date = DateTime.fromIsoDate("2020-01-02T15:04:05Z")
assert(date == DateTime.fromUniversalTime(2020, 1, 2, 15, 4, 5) and DateTime.fromIsoDate("soon") == nil)
shows(date:FormatUniversalTime("YYYY-MM-DD [at] LT, dddd", "en-us"), "2020-01-02 at 3:04 PM, Thursday")

local ends = {}
for _, last in utf8.graphemes("e\u{301}x") do
	table.insert(ends, last)
end
assert(table.concat(ends, " ") == "3 4" and utf8.nfcnormalize("e\u{301}") == "\u{e9}")
assert(collectgarbage("count") > 0)
