local function add(className, parent, properties)
	local instance = Instance.new(className)
	for name, value in properties or {} do
		instance[name] = value
	end
	instance.Parent = parent
	return instance
end

local StarterGui = game:GetService("StarterGui")
local viewport = workspace.CurrentCamera.ViewportSize
local inset = game:GetService("GuiService"):GetGuiInset()
local gui = add("ScreenGui", StarterGui, { IgnoreGuiInset = true })
local panel = add("Frame", gui, { Size = UDim2.new(0.5, 0, 0, 100) })
equal(panel.AbsolutePosition, -inset)
equal(panel.AbsoluteSize, Vector2.new(viewport.X / 2, 100))

-- Reads follow edits at once, and signals follow by the next frame.
local list = add("UIListLayout", panel, { Padding = UDim.new(0, 5) })
local heard = 0
list:GetPropertyChangedSignal("AbsoluteContentSize"):Connect(function()
	heard += 1
end)
local first = add("Frame", panel, { Name = "A", Size = UDim2.fromOffset(10, 20) })
local second = add("Frame", panel, { Name = "B", Size = UDim2.fromOffset(10, 20) })
equal(list.AbsoluteContentSize, Vector2.new(10, 45))
list:GetPropertyChangedSignal("AbsoluteContentSize"):Wait()
equal(heard, 1)
first.Name = "C"
equal(second.AbsolutePosition, -inset)
second.Parent = add("Folder", panel)
equal(first.AbsolutePosition, -inset)
add("UIScale", panel, { Scale = 2 })
equal(second.AbsoluteSize, Vector2.new(20, 40))
second.Parent = nil
equal(second.AbsoluteSize, Vector2.new(10, 20))
equal(StarterGui:GetGuiObjectsAtPosition(1, 1 - inset.Y)[1], first)
gui.Enabled = false
equal(#StarterGui:GetGuiObjectsAtPosition(1, 1 - inset.Y), 0)
gui.Enabled = true

local label = add("TextLabel", gui, { Font = Enum.Font.SourceSans, TextSize = 20, RichText = true, Text = "<b>Gold</b>" })
equal(label.ContentText, "Gold")
local TextService = game:GetService("TextService")
equal(label.TextBounds, TextService:GetTextSize("Gold", 20, Enum.Font.SourceSans, Vector2.new(999, 999)))
equal(label.TextFits, false)
label.AutomaticSize = Enum.AutomaticSize.XY
equal(label.AbsoluteSize, label.TextBounds)
local params = add("GetTextBoundsParams", nil, { Text = "Gold Gold", Font = label.FontFace, Size = 20, Width = 50 })
equal(TextService:GetTextBoundsAsync(params).Y, 40)
label.FontSize = Enum.FontSize.Size36
equal(label.TextBounds.Y, 36)

local scroller = add("ScrollingFrame", gui, { Size = UDim2.fromOffset(100, 100), CanvasSize = UDim2.fromOffset(0, 250) })
scroller.CanvasPosition = Vector2.new(0, 9999)
equal(scroller.CanvasPosition, Vector2.new(0, 150))

local book = add("Frame", gui, { Size = UDim2.fromOffset(50, 50) })
local pages = add("UIPageLayout", book, { Animated = false, SortOrder = Enum.SortOrder.LayoutOrder })
add("Frame", book, { Size = UDim2.fromScale(1, 1) })
local last = add("Frame", book, { Size = UDim2.fromScale(1, 1) })
equal(last.AbsolutePosition.X, 50)
pages:Next()
equal(pages.CurrentPage, last)
equal(last.AbsolutePosition.X, 0)

local sign = add("SurfaceGui", add("Part", nil, { Size = Vector3.new(4, 2, 1) }), { SizingMode = "PixelsPerStud" })
equal(sign.AbsoluteSize, Vector2.new(200, 100))

StarterGui:SetCoreGuiEnabled(Enum.CoreGuiType.Backpack, false)
equal(StarterGui:GetCoreGuiEnabled(Enum.CoreGuiType.All), false)
StarterGui:SetCoreGuiEnabled(Enum.CoreGuiType.All, true)
raises("has not been registered", function()
	StarterGui:SetCore("Nope", true)
end)
gui:Destroy()
