const SIZES = new Map<string, number>([
  ["nil", 1],
  ["boolean", 2],
  ["number", 9],
  ["Instance", 5],
  ["EnumItem", 4],
  ["Vector2", 9],
  ["Vector3", 13],
  ["Color3", 13],
  ["CFrame", 19],
]);
const OTHER_SIZE = 17;
const HEADER_SIZE = 2;

/** Roughly what a remote's argument takes on the wire. What has come through a remote has no cycles. */
export function wireSize(value: unknown): number {
  if (typeIs(value, "string")) return HEADER_SIZE + value.size();
  if (typeIs(value, "buffer")) return HEADER_SIZE + buffer.len(value);
  if (!typeIs(value, "table")) return SIZES.get(typeOf(value)) ?? OTHER_SIZE;
  let size = HEADER_SIZE;
  for (const [key, item] of pairs(value)) size += (typeIs(key, "number") ? 0 : wireSize(key)) + wireSize(item);
  return size;
}
