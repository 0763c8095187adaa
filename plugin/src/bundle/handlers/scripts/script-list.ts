import { placeRoots } from "../../addresses/children";
import { resolveAll } from "../../addresses/resolve";
import { handler } from "../../runtime/handler";
import { entryOf, forgetRemoved, refresh, SESSION } from "../../scripts/registry";

export default handler("script_list", ({ targets }, call) => {
  const named = resolveAll(targets ?? "game");
  const isWholePlace = named.includes(game);
  const ids: number[] = [];
  const versions: number[] = [];
  const seen = new Set<Instance>();
  const add = (instance: Instance): void => {
    if (seen.has(instance)) return;
    seen.add(instance);
    call.pace();
    const entry = entryOf(instance);
    refresh(entry);
    ids.push(entry.id);
    versions.push(entry.version);
  };
  for (const root of isWholePlace ? placeRoots() : named) {
    if (root.IsA("LuaSourceContainer")) add(root);
    for (const instance of root.QueryDescendants("LuaSourceContainer")) add(instance);
  }
  if (isWholePlace) forgetRemoved(ids.size());
  return { session: SESSION, ids, versions };
});
