const REPLACEMENT = utf8.char(0xfffd);

/** For display only: each byte that is not UTF-8 becomes U+FFFD. */
export function readableText(bytes: string): string {
  const pieces: string[] = [];
  let from = 1;
  while (true) {
    const [, badAt] = utf8.len(bytes, from);
    if (badAt === undefined) break;
    pieces.push(bytes.sub(from, badAt - 1));
    from = badAt + 1;
  }
  if (from === 1) return bytes;
  pieces.push(bytes.sub(from));
  return pieces.join(REPLACEMENT);
}
