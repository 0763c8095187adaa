local HttpService = game:GetService("HttpService")
local EncodingService = game:GetService("EncodingService")

equal(HttpService:JSONEncode({}), "[]")
equal(HttpService:JSONEncode({ 1, "é\n", nil, 4, key = true }), '[1,"é\\n"]')
equal(HttpService:JSONEncode({ key = { false } }), '{"key":[false]}')
equal(HttpService:JSONEncode({ math.huge }), '[{"m":null,"t":"numeric","v":"inf"}]')
for _, number in { 0.1, 1e21, -1.5e-300, 2 ^ 53, 100 } do
	equal(HttpService:JSONDecode(HttpService:JSONEncode({ number }))[1], number)
end
equal(HttpService:JSONDecode('{"a":null,"b":[null,2]}').b[2], 2)
raises("JSON", function()
	HttpService:JSONEncode({ "\xff" })
end)
raises("JSON", function()
	HttpService:JSONDecode("{")
end)
equal(HttpService:UrlEncode("a é"), "a%20%C3%A9")
equal(#HttpService:GenerateGUID(false), 36)

local bytes = buffer.fromstring("\0\xffab")
equal(buffer.tostring(EncodingService:Base64Encode(bytes)), "AP9hYg==")
equal(buffer.tostring(EncodingService:Base64Decode(buffer.fromstring("AP9hYg=="))), "\0\xffab")
equal(string.sub(EncodingService:ComputeStringHash("abc", Enum.HashAlgorithm.Sha256), 1, 4), "\xba\x78\x16\xbf")
for _, text in { "", "short", string.rep("\0", 200000) .. string.rep("xy", 100000) } do
	local packed = EncodingService:CompressBuffer(buffer.fromstring(text), Enum.CompressionAlgorithm.Zstd)
	equal(EncodingService:GetDecompressedBufferSize(packed, Enum.CompressionAlgorithm.Zstd), #text)
	assert(buffer.tostring(EncodingService:DecompressBuffer(packed, Enum.CompressionAlgorithm.Zstd)) == text)
end

local SerializationService = game:GetService("SerializationService")
local part, link = Instance.new("Part"), Instance.new("ObjectValue")
part.Size = Vector3.new(1, 2, 3)
link.Value = part
local copies = SerializationService:DeserializeInstancesAsync(SerializationService:SerializeInstancesAsync({ part, link }))
equal(copies[1].Size, part.Size)
equal(copies[2].Value, copies[1])
assert(not pcall(SerializationService.SerializeInstancesAsync, SerializationService, { workspace }))
