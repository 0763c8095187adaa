import type { AddressWriter } from "../addresses/write";

type Pieces = (string | number)[];

/** JSON carries only UTF-8, so each other byte goes as a number between runs of text. */
export function toPieces(source: string): Pieces {
  const pieces: Pieces = [];
  let from = 1;
  while (true) {
    const [, badAt] = utf8.len(source, from);
    if (badAt === undefined) break;
    pieces.push(source.sub(from, badAt - 1), source.byte(badAt)[0]);
    from = badAt + 1;
  }
  pieces.push(from === 1 ? source : source.sub(from));
  return pieces;
}

export function fromPieces(pieces: Pieces): string {
  return pieces.map((piece) => (typeIs(piece, "string") ? piece : string.char(piece))).join("");
}

export function labelOf(
  instance: Instance,
  addresses: AddressWriter,
): { address: string; class: string; path?: string } {
  const summary = addresses.summaryOf(instance);
  return { address: summary.address, class: summary.class, path: summary.path };
}
