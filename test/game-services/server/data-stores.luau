local service = game:GetService("DataStoreService")
local store = service:GetDataStore("Saves")
equal(store, service:GetDataStore("Saves", "global"))
equal(store:GetAsync("a"), nil)

local options = Instance.new("DataStoreSetOptions")
options:SetMetadata({ level = 2 })
local first = store:SetAsync("a", { coins = 1, owned = { [7] = true } }, { -1 }, options)
local saved, info = store:GetAsync("a")
equal(saved.owned["7"], true)
equal(info.Version, first)
equal(info:GetMetadata().level, 2)
equal(info:GetUserIds()[1], -1)
assert(math.abs(info.UpdatedTime / 1000 - os.time()) < 2)
equal(service:GetDataStore("Saves", "other"):GetAsync("a"), nil)

local updated, newInfo = store:UpdateAsync("a", function(old, oldInfo)
	return { coins = old.coins + 1 }, oldInfo:GetUserIds()
end)
equal(updated.coins, 2)
equal(newInfo:GetMetadata().level, nil)
equal(store:UpdateAsync("a", function() end), nil)
equal(store:UpdateAsync("a", function()
	task.wait()
	return 5
end), nil)
equal(store:RemoveAsync("a").coins, 2)
equal(store:GetAsync("a"), nil)
equal(store:GetVersionAsync("a", first).coins, 1)
local versions = store:ListVersionsAsync("a", Enum.SortDirection.Descending):GetCurrentPage()
equal(#versions, 3)
equal(versions[1].IsDeleted, true)

equal(store:IncrementAsync(12, 5), 5)
equal(store:IncrementAsync("12"), 6)
store:SetAsync("bytes", buffer.fromstring("\255"))
equal(buffer.tostring((store:GetAsync("bytes"))), "\255")
local keys = store:ListKeysAsync("", 1, "", true)
equal(keys:GetCurrentPage()[1].KeyName, "12")
keys:AdvanceToNextPageAsync()
equal(keys:GetCurrentPage()[1].KeyName, "bytes")
equal(keys.IsFinished, true)
raises("No pages", function()
	keys:AdvanceToNextPageAsync()
end)

for message, arguments in {
	["101:"] = { "", 1 },
	["102:"] = { string.rep("k", 51), 1 },
	["104: Cannot store Dictionary"] = { "a", { at = Vector3.zero } },
	["104: Cannot store string"] = { "a", "\255" },
	["104: Cannot store Instance"] = { "a", workspace },
	["105:"] = { "a", string.rep("x", 4 * 2 ^ 20) },
	["512:"] = { "a", 1, { 1, 2, 3, 4, 5 } },
	["Argument 2 missing"] = { "a" },
} do
	raises(message, function()
		store:SetAsync(unpack(arguments))
	end)
end

local scores = service:GetOrderedDataStore("Scores")
for key, score in { low = 1, high = 30, middle = 20 } do
	scores:SetAsync(key, score)
end
raises("103: double", function()
	scores:SetAsync("half", 0.5)
end)
local top = scores:GetSortedAsync(false, 10, 2):GetCurrentPage()
equal(#top, 2)
equal(top[1].key, "high")
equal(top[2].value, 20)
