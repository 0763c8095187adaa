local TweenService = game:GetService("TweenService")
local part = Instance.new("Part")

local replaced = TweenService:Create(part, TweenInfo.new(60), { Transparency = 0.5 })
replaced:Play()
local tween = TweenService:Create(part, TweenInfo.new(0.05), { Transparency = 1, Position = Vector3.new(0, 8, 0) })
tween:Play()
equal(tween.Completed:Wait(), Enum.PlaybackState.Completed)
equal(replaced.PlaybackState, Enum.PlaybackState.Cancelled)
equal(part.Transparency, 1)
equal(part.Position.Y, 8)

near(TweenService:GetValue(0.5, Enum.EasingStyle.Quad, Enum.EasingDirection.In), 0.25)
raises("can be tweened", function()
	TweenService:Create(part, TweenInfo.new(), { Name = "Other" })
end)

local colour = TweenService:Create(part, TweenInfo.new(0.03, Enum.EasingStyle.Linear, Enum.EasingDirection.In, 1, true), {
	Color = Color3.new(1, 0, 0),
})
local before = part.Color
colour:Play()
colour.Completed:Wait()
equal(part.Color, before)
