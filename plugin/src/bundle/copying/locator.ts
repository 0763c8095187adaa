import type { PluginCalls } from "../../generated/calls";
import { resolve } from "../addresses/resolve";
import { pathOf } from "../addresses/write";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { quote, readableText } from "../values/text";
import { copiedChildren } from "./members";

type Location = PluginCalls["place_patch"]["input"]["locations"][number];

function keyOf(className: string, name: string): string {
  return `${className} ${readableText(name)}`;
}

/** Finds every instance that a patch names, before anything moves. The first is the patch's own payload. */
export function locateAll(locations: Location[], payload: Instance, call: Call): Instance[] {
  const found = [payload];
  const childrenByKey = new Map<Instance, Map<string, Instance[]>>();

  const childrenLike = (parent: Instance, key: string): Instance[] => {
    let groups = childrenByKey.get(parent);
    if (groups === undefined) {
      groups = new Map();
      for (const child of parent.IsDescendantOf(payload) ? parent.GetChildren() : copiedChildren(parent)) {
        call.pace();
        const childKey = keyOf(child.ClassName, child.Name);
        const group = groups.get(childKey) ?? [];
        group.push(child);
        groups.set(childKey, group);
      }
      childrenByKey.set(parent, groups);
    }
    return groups.get(key) ?? [];
  };

  for (const location of locations) {
    call.pace();
    if ("address" in location) {
      found.push(resolve(location.address));
      continue;
    }
    const parent = found[location.parent];
    const alike = childrenLike(parent, keyOf(location.class, location.name));
    if (alike.size() !== location.of) {
      const what = `${quote(location.name)} in ${readableText(pathOf(parent))}`;
      fail("conflict", `${what} changed while the place was being compared.`, "Try again.");
    }
    found.push(alike[location.index]);
  }
  return found;
}
