import type { PluginCalls } from "../../../generated/calls";
import { placeRoots } from "../../addresses/children";
import { handler } from "../../runtime/handler";
import { entryOf, refresh, SESSION } from "../../scripts/registry";
import { readableText } from "../../values/text";

type Marked = PluginCalls["script_tree"]["output"]["marked"];
type Chunk = { names: string[]; classes: string[]; parents: number[] };

const CHUNK_INSTANCES = 10_000;

function kindOf(instance: Instance): "script" | "remote" | "other" {
  if (instance.IsA("LuaSourceContainer")) return "script";
  return instance.IsA("BaseRemoteEvent") || instance.IsA("RemoteFunction") ? "remote" : "other";
}

export default handler("script_tree", (_, call) => {
  const nodes = new Map<Instance, number>([[game, 0]]);
  const kinds = new Map<string, ReturnType<typeof kindOf>>();
  const listing = { session: SESSION, ids: [] as number[], versions: [] as number[] };
  const scripts: Marked = [];
  const remotes: Marked = [];
  let chunk: Chunk = { names: [], classes: [], parents: [] };
  let count = 0;

  const mark = (instance: Instance, kind: "script" | "remote"): void => {
    const entry = entryOf(instance);
    const marked: Marked[number] = { node: count, id: entry.id };
    (kind === "script" ? scripts : remotes).push(marked);
    if (kind === "remote") return;
    refresh(entry);
    listing.ids.push(entry.id);
    listing.versions.push(entry.version);
    if (!instance.IsA("BaseScript")) return;
    marked.disabled = !instance.Enabled;
    marked.context = instance.RunContext.Name;
  };
  const add = (instance: Instance): void => {
    call.pace();
    // It may have moved while the walk yielded.
    const parent = instance.Parent && nodes.get(instance.Parent);
    if (parent === undefined || nodes.has(instance)) return;
    nodes.set(instance, ++count);
    const className = instance.ClassName;
    chunk.names.push(readableText(instance.Name));
    chunk.classes.push(className);
    chunk.parents.push(parent);
    const kind = kinds.get(className) ?? kindOf(instance);
    kinds.set(className, kind);
    if (kind !== "other") mark(instance, kind);
    if (count % CHUNK_INSTANCES !== 0) return;
    call.emit(chunk);
    chunk = { names: [], classes: [], parents: [] };
  };

  for (const root of placeRoots()) {
    add(root);
    for (const instance of root.GetDescendants()) add(instance);
  }
  call.emit(chunk);
  return { count, listing, marked: [...scripts, ...remotes] };
});
