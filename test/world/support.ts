import type { Studlink } from "studlink";

export async function valueIn(place: Studlink, code: string) {
  return (await place.runLuau({ code })).values[0];
}

/** `part(name, size, position, parent?)` makes an anchored part. */
export const PART = `local function part(name, size, position, parent)
  local made = Instance.new("Part")
  made.Name, made.Anchored, made.Size, made.Position = name, true, Vector3.new(unpack(size)), Vector3.new(unpack(position))
  made.Parent = parent or workspace
  return made
end
`;
