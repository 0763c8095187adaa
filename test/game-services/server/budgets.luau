local service = game:GetService("DataStoreService")
local store = service:GetOrderedDataStore("Flood")
local budget = service:GetRequestBudgetForRequestType(Enum.DataStoreRequestType.SetIncrementSortedAsync)
local done, dropped = 0, {}
for index = 1, budget + 32 do
	task.spawn(function()
		local succeeded, message = pcall(store.SetAsync, store, index, index)
		if succeeded then
			done += 1
		else
			table.insert(dropped, message)
		end
	end)
end
task.wait(0.05)
equal(done, budget)
equal(#dropped, 2)
equal(dropped[1], "302: SetAsync request dropped. Request was throttled but queue was full.")
task.wait(50)
equal(done, budget + 30)
