server([[
	local model = Instance.new("Model", workspace)
	local part = Instance.new("Part", Instance.new("Folder", model))
	model.PrimaryPart = part
	part.Parent = model
	task.wait()
	equal(model.PrimaryPart, part)

	local changes = 0
	model:GetPropertyChangedSignal("PrimaryPart"):Connect(function() changes += 1 end)
	part.Parent = nil
	equal(model.PrimaryPart, nil)
	task.wait()
	equal(changes, 1)

	model.PrimaryPart = workspace.Baseplate
	equal(model.PrimaryPart, workspace.Baseplate)
	task.wait()
	equal(model.PrimaryPart, nil)
]])
client(1, "")
equal(play(1), "passed")
