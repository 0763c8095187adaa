/** Luau for a string of any bytes. */
export function luauString(text: string | Buffer) {
  return `"${Buffer.from(text)
    .toString("latin1")
    .replace(/[^ !#-[\]-~]/g, (byte) => `\\${String(byte.charCodeAt(0)).padStart(3, "0")}`)}"`;
}

export async function luau(studlink, code: string) {
  const result = await studlink.runLuau({ code });
  if (result.error) throw new Error(result.error.message);
  return result.values;
}

/**
 * Removes what the last call made, and makes these instances. A key is a path and a class, such as
 * `"ReplicatedStorage.Shop ModuleScript"`, and its value is the source. Missing parents become folders.
 */
export function arrange(studlink, instances: Record<string, string | Buffer>) {
  const calls = Object.entries(instances).map(([key, source]) => {
    const [path, className = "Script"] = key.split(" ");
    return `make("${path}", "${className}", ${luauString(source)})`;
  });
  return luau(
    studlink,
    `for _, made in game:GetService("CollectionService"):GetTagged("Made") do made.Parent = nil end
    local function make(path, className, source)
      local names = path:split(".")
      local parent = game:GetService(table.remove(names, 1))
      for index, name in names do
        local child = index < #names and parent:FindFirstChild(name)
        if not child then
          child = Instance.new(if index < #names then "Folder" else className)
          child.Name = name
          child:AddTag("Made")
          child.Parent = parent
        end
        parent = child
      end
      if parent:IsA("LuaSourceContainer") then parent.Source = source end
    end
    ${calls.join("\n")}`,
  );
}
