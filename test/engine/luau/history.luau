local History = game:GetService("ChangeHistoryService")
local Operation = Enum.FinishRecordingOperation

local function record(name, operation, edit)
	local id = assert(History:TryBeginRecording(name))
	equal(History:TryBeginRecording("another"), nil)
	edit()
	History:FinishRecording(id, operation)
end

History:ResetWaypoints()
local outer, inner = Instance.new("Folder"), Instance.new("Part")
record("create", Operation.Commit, function()
	outer.Parent = workspace
	inner.Parent = outer
end)
record("swap", Operation.Commit, function()
	inner.Parent = workspace
	outer.Parent = inner
	inner.Anchored = true
	inner:SetAttribute("Level", 2)
	inner:AddTag("Moved")
end)
equal(select(2, History:GetCanUndo()), "swap")

History:Undo()
assert(inner.Parent == outer and outer.Parent == workspace)
assert(not inner.Anchored and inner:GetAttribute("Level") == nil and not inner:HasTag("Moved"))
History:Redo()
assert(outer.Parent == inner and inner.Anchored and inner:GetAttribute("Level") == 2)

record("cancelled", Operation.Cancel, function()
	inner.Name = "Renamed"
end)
equal(inner.Name, "Part")
equal(History:GetCanRedo(), true)

record("destroy", Operation.Commit, function()
	inner:Destroy()
end)
History:Undo()
equal(inner.Parent, nil)

History:ResetWaypoints()
assert(not pcall(History.Undo, History))
assert(not pcall(History.FinishRecording, History, "none", Operation.Commit))
