workspace.SpawnLocation.CFrame = CFrame.new(30, 10.5, 0)
workspace.SpawnLocation.Duration = 1
starter.CharacterWalkSpeed = 20
game.Players.RespawnTime = 2
add("ScreenGui", game.StarterGui, "Resets")
add("ScreenGui", game.StarterGui, "Stays", { ResetOnSpawn = false })
add("Part", add("Tool", game.StarterPack, "Sword"), "Handle")
add("Tool", game.StarterPack, "Spell", { RequiresHandle = false })

server([[
	local player = players.PlayerAdded:Wait()
	local character = characterOf(player)
	local humanoid = character.Humanoid
	near(character.HumanoidRootPart.Position, Vector3.new(30, 14, 0))
	equal(humanoid.RigType, Enum.HumanoidRigType.R15)
	equal(humanoid.WalkSpeed, 20)
	local shoulder = character.RightUpperArm.RightShoulder
	near((shoulder.Part0.CFrame * shoulder.C0).Position, (shoulder.Part1.CFrame * shoulder.C1).Position)
	local head = character.Head:Clone()
	equal(humanoid:ReplaceBodyPartR15("Head", head), true)
	equal(humanoid:GetBodyPartR15(head), Enum.BodyPartR15.Head)
	equal(head.Neck.Part0, character.UpperTorso)
	humanoid:TakeDamage(30)
	equal(humanoid.Health, 100)

	local sword = player.Backpack.Sword
	sword.Activated:Wait()
	equal(sword.Parent, character)
	equal(character.RightHand.RightGrip.Part1, sword.Handle)
	humanoid:EquipTool(player.Backpack.Spell)
	equal(sword.Parent, player.Backpack)
	equal(character.RightHand:FindFirstChild("RightGrip"), nil)

	task.wait(1.5)
	humanoid:TakeDamage(30)
	task.wait(2.1)
	near(humanoid.Health, 72)

	local stays, resets = player.PlayerGui.Stays, player.PlayerGui.Resets
	humanoid.Health = -5
	equal(humanoid.Health, 0)
	humanoid.Died:Wait()
	local diedAt = os.clock()
	player.CharacterAdded:Wait()
	assert(math.abs(os.clock() - diedAt - 2) < 0.05)
	equal(character.Parent, nil)
	equal(#player.Backpack:GetChildren(), 2)
	equal(#player.PlayerGui:GetChildren(), 2)
	equal(stays.Parent, player.PlayerGui)
	equal(resets.Parent, nil)

	-- The client resets itself.
	characterOf(player).Humanoid.Died:Wait()
	player:LoadCharacter()
	character = player.Character
	character.Head.Neck:Destroy()
	character.Humanoid.Died:Wait()
]])
client(1, [[
	local character = characterOf(me)
	equal(workspace.CurrentCamera.CameraSubject, character.Humanoid)
	local own = Instance.new("ScreenGui", me.PlayerGui)
	local sword = me.Backpack.Sword
	task.wait(0.1)
	character.Humanoid:EquipTool(sword)
	equal(sword.Equipped:Wait().ClassName, "PlayerMouse")
	sword:Activate()
	sword.Unequipped:Wait()
	equal(character.Humanoid.HealthChanged:Wait(), 70)
	character.Humanoid.Died:Wait()
	equal(character.Humanoid:GetState(), Enum.HumanoidStateType.Dead)
	character = me.CharacterAdded:Wait()
	equal(own.Parent, nil)
	equal(#me.PlayerGui:GetChildren(), 2)
	raises("backend server", function() me:LoadCharacter() end)
	character.Humanoid.Health = 0
]])
equal(play(1), "passed")
