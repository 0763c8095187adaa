import { addressOf } from "../addresses/write";
import { fail } from "../runtime/failure";
import { readSource } from "../runtime/sources";

/** A script or remote that the hub knows by number. For a script, also the text last seen and its version. */
export interface Entry {
  readonly id: number;
  readonly instance: Instance;
  version: number;
  source?: string;
}

/** Tells this load's numbers from those of any other. */
export const SESSION = game.GetService("HttpService").GenerateGUID(false);

const byInstance = new Map<Instance, Entry>();
const byId = new Map<number, Entry>();
let lastId = 0;

export function entryOf(instance: Instance): Entry {
  let entry = byInstance.get(instance);
  if (entry === undefined) {
    entry = { id: ++lastId, instance, version: 0 };
    byInstance.set(instance, entry);
    byId.set(entry.id, entry);
  }
  return entry;
}

/** Reads the script's text now. Change signals would miss an editor tab, so they are not trusted. */
export function refresh(entry: Entry): string {
  const source = readSource(entry.instance as LuaSourceContainer);
  if (source !== entry.source) {
    entry.source = source;
    entry.version++;
  }
  return source;
}

export function scriptEntryOf(instance: Instance): Entry {
  if (instance.IsA("LuaSourceContainer")) return entryOf(instance);
  const inside = instance.FindFirstChildWhichIsA("LuaSourceContainer", true);
  const hint = inside && `Did you mean ${addressOf(inside)}?`;
  return fail("bad_input", `${addressOf(instance)} is a ${instance.ClassName}, not a script`, hint);
}

/** The hub reads again when it sees `overtaken`. */
export function failOvertaken(message: string): never {
  return fail("conflict", message, "Nothing was changed. Repeat the call.", { overtaken: true });
}

export function entryById(session: string | undefined, id: number): Entry {
  return (session === SESSION ? byId.get(id) : undefined) ?? failOvertaken("A script went away during the call");
}

/** Lets go of what has left the place, once there is more of that than of what is in it. */
export function forgetRemoved(liveCount: number): void {
  if (byId.size() <= 2 * liveCount + 100) return;
  for (const [instance, { id }] of byInstance) {
    if (instance.IsDescendantOf(game)) continue;
    byInstance.delete(instance);
    byId.delete(id);
  }
}
