import type { PluginCalls } from "../../../generated/calls";
import { fail, failureOf } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

type Request = PluginCalls["backend_access"]["input"];
type Entries = NonNullable<Request["seed"]>;

/** The service that only the headless engine offers. */
interface Backend {
  List(filter: Request["filter"], start: number, limit: number): LuaTuple<[Entries, number]>;
  Seed(entries: Entries): void;
  Clear(filter: Request["filter"]): number;
  Publish(topic: string, json: string): void;
}

function findBackend(): Backend {
  const [isOffered, service] = pcall(() => game.GetService("HeadlessBackend" as keyof Services));
  if (isOffered && service !== undefined) return service as unknown as Backend;
  return fail(
    "unsupported",
    "play_data needs a headless place: Studio uses Roblox's own services.",
    "Open the place file, or a copy of this place, with place_open.",
  );
}

export default handler("backend_access", ({ filter, list, seed, publish }) => {
  const backend = findBackend();
  if (list) {
    const [entries, count] = backend.List(filter, list.start, list.limit);
    return { count, entries };
  }
  if (seed) {
    const [isStored, problem] = pcall(() => backend.Seed(seed));
    if (!isStored) fail("bad_input", failureOf(problem).message, "Nothing was stored.");
    return { count: seed.size() };
  }
  if (publish === undefined) return { count: backend.Clear(filter) };
  for (const { key, json } of publish) backend.Publish(key, json);
  return { count: publish.size() };
});
