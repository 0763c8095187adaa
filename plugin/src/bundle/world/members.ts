import { query } from "../addresses/children";
import { resolveAll } from "../addresses/resolve";
import { outermost } from "../instances/hierarchy";
import { lightPace } from "../instances/walk";
import type { Call } from "../runtime/handler";

/** The instances of some classes at and below the targets, each once. Terrain is not counted as a part. */
export function membersOf<T extends Instance>(
  targets: string | string[],
  classes: (keyof Instances)[],
  call: Call,
): T[] {
  const members: Instance[] = [];
  const pace = lightPace(call);
  for (const root of outermost(resolveAll(targets, pace), call)) {
    if (classes.some((name) => root.IsA(name)) && root.ClassName !== "Terrain") members.push(root);
    for (const member of query(root, classes.join(", "))) {
      pace();
      if (member.ClassName !== "Terrain") members.push(member);
    }
  }
  return members as T[];
}
