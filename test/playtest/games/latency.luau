local network = settings():GetService("NetworkSettings")
network.InboundNetworkMinDelayMs, network.OutboundNetworkMinDelayMs = 100, 200
add("RemoteFunction", storage, "Ping")
server([[storage.Ping.OnServerInvoke = function() return os.clock() end]])
client(1, [[
	local sent = os.clock()
	local arrived = storage.Ping:InvokeServer()
	near(arrived - sent, 0.2)
	near(os.clock() - arrived, 0.1)
	near(me:GetNetworkPing(), 0.3)
]])
equal(play(1), "passed")
