local sound = Instance.new("Sound", workspace)
sound.SoundId = "rbxassetid://5"
sound.Loaded:Wait()
equal(sound.TimeLength, 1)
sound.PlaybackSpeed = 2
local start = time()
sound:Play()
task.wait(0.25)
sound:Pause()
assert(math.abs(sound.TimePosition - 0.5) < 0.05)
sound:Resume()
sound.Ended:Wait()
assert(math.abs(time() - start - 0.5) < 0.05)
equal(sound.IsPlaying, false)

sound.Looped = true
sound:Play()
sound.DidLoop:Wait()
equal(select(2, sound.DidLoop:Wait()), 2)
sound:Destroy()
