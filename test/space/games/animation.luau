local sequence = Instance.new("KeyframeSequence")
sequence.Loop = false
add("KeyframeMarker", add("Keyframe", sequence, "Middle", { Time = 0.5 }), "Step", { Value = "left" })
add("Keyframe", sequence, "Keyframe", { Time = 1 })
local id = game:GetService("KeyframeSequenceProvider"):RegisterKeyframeSequence(sequence)
add("Animation", storage, "Wave", { AnimationId = id })

server(STAGE .. [[
	local track, events = npc(V(50, 0, 0)):LoadAnimation(storage.Wave), {}
	for _, name in { "KeyframeReached", "DidLoop", "Stopped", "Ended" } do
		track[name]:Connect(function(value) table.insert(events, value or name) end)
	end
	track:GetMarkerReachedSignal("Step"):Connect(function(value) table.insert(events, value) end)
	track:Play(0.1, 1, 2)
	task.wait(0.25)
	about(track.TimePosition, 0.5, 0.05)
	assert(track.Length == 1 and track.IsPlaying and track.WeightCurrent == 1)
	task.wait(1)
	equal(table.concat(events, " "), "Middle left Stopped Ended")
	table.clear(events)
	track.Looped = true
	track:Play()
	task.wait(1.7)
	equal(table.concat(events, " "), "Middle left DidLoop Middle left")

	local unfetched = Instance.new("Animation")
	unfetched.AnimationId = "rbxassetid://1"
	equal(npc(V(60, 0, 0)):LoadAnimation(unfetched).Priority, Enum.AnimationPriority.Action)
]])
equal(play(1), "passed")
