import type { RosterEntry } from "./roster.js";

const ROLE_WORD = /^(edit|server|client\d*|client:.+)$/;
const TEST_PLAYER = /^player[1-8]$/;

/** A `studio` argument, split into the words that pick a place and the one that picks a role. */
export interface Selector {
  placeWords: string[];
  role?: string;
}

export function parseSelector(text = ""): Selector {
  const words = text
    .toLowerCase()
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => word.replace(TEST_PLAYER, "client:$&"));
  const roleIndex = words.findLastIndex((word) => ROLE_WORD.test(word));
  return { placeWords: words.filter((_word, index) => index !== roleIndex), role: words[roleIndex] };
}

/** The places that the words fit. A whole id, place id or name beats a part of one. */
export function matchPlaces(places: RosterEntry[], words: string[]): RosterEntry[] {
  const phrase = words.join(" ");
  const namesOf = ({ label, connection }: RosterEntry): [id: string, name: string, placeId: string] => [
    label.id.toLowerCase(),
    label.name.toLowerCase(),
    String(connection.info.place.placeId || ""),
  ];
  const exact = places.filter((place) => namesOf(place).includes(phrase));
  if (exact.length > 0) return exact;
  return places.filter((place) => {
    const [id, name, placeId] = namesOf(place);
    return words.every((word) => id.startsWith(word) || name.includes(word) || placeId === word);
  });
}
