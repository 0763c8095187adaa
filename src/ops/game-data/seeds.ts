import * as z from "zod";
import { StudlinkError } from "../../core/errors.js";
import { quote } from "../../text/values.js";

export const STORE_KINDS = ["datastore", "ordered", "hashmap", "sortedmap", "queue"] as const;
const SERVICES = [
  "DataStoreService",
  "MemoryStoreService",
  "MessagingService",
  "MarketplaceService",
  "BadgeService",
  "TeleportService",
  "GroupService",
  "PolicyService",
  "Players",
] as const;

/** `Player2` is the test player with id -2. */
function userId(user: string): string {
  return user.replace(/^player(?=[1-9]\d*$)/i, "-");
}

const ids = z.array(z.number().int());
const user = z.preprocess((value) => (typeof value === "string" ? Number(userId(value)) : value), z.number().int());

/** What may be seeded for a user, by kind. */
const USER_FACTS = {
  passes: ids,
  assets: ids,
  badges: ids,
  receipts: ids,
  friends: z.array(user),
  groups: z.record(z.string().regex(/^\d+$/), z.number().int().min(0).max(255)),
  arrivals: z.unknown(),
  users: z.string().min(1),
};
const ASSET_FACTS = { info: z.record(z.string(), z.unknown()), sounds: z.number().positive() };
const OPTIONS = new Map<string, z.ZodType>([
  ["purchases", z.enum(["accept", "decline"])],
  ["failing", z.array(z.enum(SERVICES))],
]);

export const KINDS = [
  ...STORE_KINDS,
  ...(Object.keys({ ...USER_FACTS, ...ASSET_FACTS }) as (keyof typeof USER_FACTS | keyof typeof ASSET_FACTS)[]),
  "options",
  "sent",
] as const;
export type Kind = (typeof KINDS)[number];

export function refuse(message: string, hint?: string): never {
  throw new StudlinkError("bad_input", message, { hint });
}

/** A key as the engine holds it: users and assets go by id. */
export function storedKey(kind: Kind | undefined, key: string): string {
  if (kind !== undefined && kind in USER_FACTS) {
    return /^-?\d+$/.test(userId(key))
      ? userId(key)
      : refuse(`A key of ${kind} is a user id or Player1, not ${quote(key)}.`);
  }
  if (kind === "info" && !/^\d+$/.test(key)) refuse(`A key of info is an id, not ${quote(key)}.`);
  return kind === "sounds" ? (/\d+$/.exec(key)?.[0] ?? key) : key;
}

function schemaOf(kind: Kind, key: string): z.ZodType {
  if (kind === "sent") refuse("What was sent can be read and cleared, but not set.");
  if (kind === "options") {
    return (
      OPTIONS.get(key) ??
      refuse(`There is no option ${quote(key)}.`, `The options are ${[...OPTIONS.keys()].join(" and ")}.`)
    );
  }
  return ({ ...USER_FACTS, ...ASSET_FACTS } as Record<string, z.ZodType>)[kind] ?? z.unknown();
}

export function seedJson(kind: Kind, key: string, value: unknown): string {
  if (value === null) refuse(`The value of ${quote(key)} is null.`, 'Use action "clear" to remove a key.');
  const parsed = schemaOf(kind, key).safeParse(value);
  if (!parsed.success) refuse(`Bad value for ${kind} ${quote(key)}: ${parsed.error.issues[0].message}.`);
  return JSON.stringify(parsed.data);
}
