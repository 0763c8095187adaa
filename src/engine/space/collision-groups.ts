import { ByteReader, ByteWriter } from "../../core/bytes.js";
import { bytesOfString, type StoredString, stringFromBytes } from "../../core/values.js";
import type { Instance } from "../instances/instance.js";
import { attached } from "../registry.js";
import type { World } from "../world.js";

export const MAX_GROUPS = 32;
export const DEFAULT_GROUP = "Default";
const VERSION = 1;
const MASK_TYPE = 4;

export interface CollisionGroup {
  readonly id: number;
  readonly name: string;
  /** Has the bit of each group's id that this one collides with. */
  readonly mask: number;
}

function decode(blob: StoredString): CollisionGroup[] {
  if (blob.length === 0) return [];
  const reader = new ByteReader(bytesOfString(blob));
  reader.u8();
  return Array.from({ length: reader.u8() }, () => {
    const [id] = reader.bytes(2);
    const mask = Buffer.from(reader.bytes(4)).readInt32LE();
    return { id, mask, name: Buffer.from(reader.bytes(reader.u8())).toString() };
  });
}

/** Older files hold text: `name^id^mask`, separated by backslashes. */
function decodeOld(text: string): CollisionGroup[] {
  const rows = text.split("\\").map((row) => row.split("^"));
  return rows.filter((row) => row.length === 3).map(([name, id, mask]) => ({ name, id: +id, mask: +mask | 0 }));
}

const cacheOf = attached((world: World) => ({
  workspace: world.service("Workspace"),
  blob: undefined as unknown,
  groups: [] as readonly CollisionGroup[],
}));

export function groupsOf(world: World): readonly CollisionGroup[] {
  const cache = cacheOf(world);
  const blob = (world.store.own(cache.workspace.id, "CollisionGroupData") ?? "") as StoredString;
  if (blob !== cache.blob) {
    const old = String(world.store.own(cache.workspace.id, "CollisionGroups") ?? "");
    const groups = blob.length > 0 ? decode(blob) : decodeOld(old);
    Object.assign(cache, { blob, groups: groups.length > 0 ? groups : [{ id: 0, name: DEFAULT_GROUP, mask: -1 }] });
  }
  return cache.groups;
}

export function setGroups(world: World, groups: readonly CollisionGroup[]): void {
  const writer = new ByteWriter();
  writer.bytes(Uint8Array.of(VERSION, groups.length));
  for (const { id, mask, name } of groups) {
    writer.bytes(Uint8Array.of(id, MASK_TYPE, mask, mask >> 8, mask >> 16, mask >> 24, Buffer.byteLength(name)));
    writer.bytes(Buffer.from(name));
  }
  cacheOf(world).workspace.write("CollisionGroupData", stringFromBytes(writer.finish()), "BinaryString");
}

/** A name that is not registered collides with everything. */
export function groupsCollide(groups: readonly CollisionGroup[], a: string, b: string): boolean {
  const first = groups.find(({ name }) => name === a);
  const second = groups.find(({ name }) => name === b);
  return first === undefined || second === undefined || (first.mask & (1 << second.id)) !== 0;
}

/** Parts in older files have only the group's id. */
export function groupOf({ world, id }: Instance): string {
  const name = world.store.own(id, "CollisionGroup") ?? DEFAULT_GROUP;
  const groupId = name === DEFAULT_GROUP && world.store.own(id, "CollisionGroupId");
  return (groupId && groupsOf(world).find((group) => group.id === groupId)?.name) || String(name);
}
