-- Studio's capture services, as their reference describes them. Attributes of Lighting say how they behave.
local Lighting = game:GetService("Lighting")
local RunService = game:GetService("RunService")

local function size(): Vector2
	return Lighting:GetAttribute("Size") or Vector2.new(1280, 720)
end

-- Green holds the camera's height, and blue the part of the width that a pixel is at. Red is noise.
local function frame(isFlat: boolean, height: number): buffer
	local width, rows = size().X, size().Y
	local rgba = buffer.create(width * rows * 4)
	if isFlat then
		return rgba
	end
	local random = Random.new(1)
	local drawn = 31 * width
	for pixel = 0, drawn - 1 do
		local blue = (pixel % width) * 255 // width
		buffer.writeu32(rgba, pixel * 4, random:NextInteger(0, 40) + height * 0x100 + blue * 0x10000)
	end
	for row = 31, rows - 1 do
		buffer.copy(rgba, row * width * 4, rgba, (row % 31) * width * 4, width * 4)
	end
	return rgba
end

local function cameraHeight(): number
	return math.round(workspace.CurrentCamera.CFrame.Y)
end

local services = { StudioCaptureService = {}, CaptureService = {}, AssetService = {}, RunService = {} }

services.RunService.RenderStepped = if Lighting:GetAttribute("Minimised")
	then Instance.new("BindableEvent").Event
	else RunService.Heartbeat

function services.StudioCaptureService:CanCaptureScreenshot()
	return Lighting:GetAttribute("Studio") ~= "off"
end

function services.StudioCaptureService:CaptureScreenshot(options)
	assert(options.Format == Enum.StudioCaptureScreenshotFormat.RGBA8)
	local behaviour = Lighting:GetAttribute("Studio")
	local rgba = frame(behaviour == "flat", if options.UICaptureMode == Enum.UICaptureMode.None then 0 else cameraHeight())
	local capture = { BufferStatus = Enum.StudioCaptureBufferStatus.Pending, Resolution = size() }
	function capture:GetBuffer()
		assert(self.BufferStatus == Enum.StudioCaptureBufferStatus.Ready)
		return rgba
	end
	function capture:GetErrors()
		return { "Feature not supported yet" }
	end
	task.delay(0.02, function()
		capture.BufferStatus = Enum.StudioCaptureBufferStatus[if behaviour == "error" then "Error" else "Ready"]
	end)
	return capture
end

function services.CaptureService:CaptureScreenshot(onReady)
	local id = if Lighting:GetAttribute("Texture") == "stale" then 1 else math.floor(os.clock() * 1000)
	task.delay(0.02, onReady, `rbxtemp://{id}/{cameraHeight()}`)
end

function services.AssetService:CreateEditableImageAsync(content)
	assert(RunService:IsEdit(), "cannot currently create editable image from temporary texture id")
	local rgba = frame(Lighting:GetAttribute("Texture") == "flat", tonumber(content.Uri:match("%d+$")))
	local image = { Size = size(), Destroy = function() end }
	function image:ReadPixelsBuffer(position, part)
		assert(math.max(part.X, part.Y, 1024) == 1024, "too many pixels at once")
		local tile = buffer.create(part.X * part.Y * 4)
		for row = 0, part.Y - 1 do
			buffer.copy(tile, row * part.X * 4, rgba, ((position.Y + row) * self.Size.X + position.X) * 4, part.X * 4)
		end
		return tile
	end
	return image
end

return services
