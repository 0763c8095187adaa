-- A small game with one of everything that takes input. Both sides note what they hear in an attribute.
local function add(className, parent, properties)
	local instance = Instance.new(className)
	for name, value in properties or {} do
		instance[name] = value
	end
	instance.Parent = parent
	return instance
end

local function at(name, x, y, width, height, properties)
	properties = properties or {}
	properties.Name = name
	properties.Position = UDim2.fromOffset(x, y)
	properties.Size = UDim2.fromOffset(width, height)
	return properties
end

local shop = add("ScreenGui", game.StarterGui, { Name = "Shop", ZIndexBehavior = "Sibling" })
add("TextButton", shop, at("Buy", 100, 100, 200, 50, { Text = "Buy sword" }))
add("TextLabel", add("ImageButton", shop, at("Sell", 100, 200, 200, 50)), at("Caption", 0, 0, 200, 50, { Text = "Sell" }))
add("TextBox", shop, at("Code", 100, 300, 200, 50, { Text = "", PlaceholderText = "Code" }))
add("TextButton", add("Frame", shop, at("Menu", 0, 0, 9, 9, { Visible = false })), at("Close", 0, 0, 9, 9, { Text = "Close" }))
add("TextButton", shop, at("Lost", 2000, 0, 90, 20, { Text = "Lost" }))
local items = add("ScrollingFrame", shop, at("Items", 900, 100, 200, 100, { CanvasSize = UDim2.new(), AutomaticCanvasSize = "Y" }))
add("UIListLayout", items)
for number = 1, 4 do
	add("TextButton", items, at(`Item{number}`, 0, 0, 180, 90, { Text = `Item {number}` }))
end
local overlay = add("ScreenGui", game.StarterGui, { Name = "Overlay", DisplayOrder = 1 })
add("Frame", overlay, at("Fade", 50, 50, 300, 130, { BackgroundTransparency = 1, Active = true }))

local lever = add("Part", workspace, { Name = "Lever", Anchored = true, Position = Vector3.new(4, 5, -4), Size = Vector3.one * 2 })
add("ClickDetector", lever)
add("ProximityPrompt", lever, { Name = "Pull", MaxActivationDistance = 20 })
add("ProximityPrompt", lever, { Name = "Repair", MaxActivationDistance = 20, KeyboardKeyCode = "F", HoldDuration = 0.5 })
add("ProximityPrompt", lever, { Name = "TooFar", MaxActivationDistance = 1, KeyboardKeyCode = "G" })
local board = add("Part", workspace, { Name = "Board", Anchored = true, Position = Vector3.new(-6, 2, -4), Size = Vector3.new(8, 3, 1) })
add("TextButton", add("SurfaceGui", board, { Face = "Back" }), at("Vote", 600, 50, 150, 150, { Text = "Vote" }))
add("TextButton", add("SurfaceGui", board, { Name = "Rear" }), at("Vote", 600, 50, 150, 150))
add("Tool", game.StarterPack, { Name = "Wand", RequiresHandle = false })
add("RemoteEvent", game.ReplicatedStorage, { Name = "Bought" })

local NOTE = [[
local function note(...)
	local words = table.pack(...)
	for index = 1, words.n do
		local word = words[index]
		words[index] = if typeof(word) == "EnumItem" then word.Name else tostring(word)
	end
	game.ReplicatedStorage:SetAttribute(side, (game.ReplicatedStorage:GetAttribute(side) or "") .. table.concat(words, " ") .. ";")
end
local function follow(instance, event)
	instance[event]:Connect(function(first)
		note(instance, event, if typeof(first) == "Instance" and first:IsA("Player") then first else "-")
	end)
end
]]

add("Script", game.ServerScriptService).Source = `local side = "server" {NOTE}`
	.. [[
follow(game.ReplicatedStorage.Bought, "OnServerEvent")
follow(workspace.Lever.ClickDetector, "MouseClick")
follow(workspace.Board.SurfaceGui.Vote, "MouseButton1Click")
for _, name in { "Pull", "Repair", "TooFar" } do
	follow(workspace.Lever[name], "Triggered")
end
game.Players.PlayerAdded:Connect(function(player)
	player.CharacterAdded:Connect(function(character)
		character.ChildAdded:Connect(function(child)
			if child:IsA("Tool") then follow(child, "Activated") end
		end)
	end)
end)
]]

add("LocalScript", shop).Source = `local side = "client" {NOTE}`
	.. [[
local input, actions = game:GetService("UserInputService"), game:GetService("ContextActionService")
local shop, mouse = script.Parent, game.Players.LocalPlayer:GetMouse()
workspace.CurrentCamera.CameraType = "Scriptable"
workspace.CurrentCamera.CFrame = CFrame.new(0, 5, 15)
shop.Buy.Activated:Connect(function() game.ReplicatedStorage.Bought:FireServer() end)
shop.Sell.MouseButton2Click:Connect(function() error("cannot sell") end)
for _, button in { shop.Buy, shop.Sell, shop.Items.Item4 } do
	follow(button, "MouseButton1Click")
end
shop.Code.FocusLost:Connect(function(isSubmitted) note("FocusLost", isSubmitted, shop.Code.Text) end)
for _, event in { "InputBegan", "InputEnded" } do
	input[event]:Connect(function(object, isProcessed)
		if object.UserInputType.Name == "Keyboard" then note(object.KeyCode, object.UserInputState, isProcessed) end
	end)
end
actions:BindAction("Low", function(_, state) note("Low", state) end, false, Enum.KeyCode.R)
actions:BindAction("High", function(_, state)
	note("High", state)
	return Enum.ContextActionResult.Pass
end, false, Enum.KeyCode.R)
local context = Instance.new("InputContext", script)
local dash, steer = Instance.new("InputAction", context), Instance.new("InputAction", context)
steer.Type = "Direction2D"
Instance.new("InputBinding", dash).KeyCode = "J"
local arrows = Instance.new("InputBinding", steer)
arrows.Up, arrows.Left, arrows.ClampMagnitudeToOne = "K", "L", false
dash.Pressed:Connect(function() note("Action dash") end)
steer.StateChanged:Connect(function(direction) note("Action", direction) end)
mouse.Button1Down:Connect(function() note("Button1Down", mouse.X, mouse.Y, mouse.Target) end)
mouse.Button1Up:Connect(function() note("Button1Up", mouse.X, mouse.Y) end)
]]
