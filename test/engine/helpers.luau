local function equal(actual, expected)
	if actual ~= expected then
		error(`expected {expected}, got {actual}`, 2)
	end
end

local function near(actual, expected)
	local distance = if typeof(actual) == "Vector3" then (actual - expected).Magnitude else math.abs(actual - expected)
	if not (distance < 1e-3) then
		error(`expected about {expected}, got {actual}`, 2)
	end
end

local function raises(text, body)
	local succeeded, message = pcall(body)
	if succeeded or not string.find(tostring(message), text, 1, true) then
		error(`expected an error with "{text}", got {if succeeded then "none" else message}`, 2)
	end
end
