/** What was last read for each piece of the scene. */
const lastRead = new Map<number | "terrain", { content: string; stamp: string }>();

/** A piece keeps its stamp for as long as it reads the same, and is sent only to those who lack that stamp. */
export function stampOf(piece: number | "terrain", content: string): string {
  const last = lastRead.get(piece);
  const stamp = last?.content === content ? last.stamp : game.GetService("HttpService").GenerateGUID(false);
  lastRead.set(piece, { content, stamp });
  return stamp;
}
