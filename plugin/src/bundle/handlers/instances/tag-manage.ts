import type { PluginCalls } from "../../../generated/calls";
import { tagsOf } from "../../instances/fields";
import { listOf } from "../../instances/lists";
import { affectedOf, pageOf, refusePaging } from "../../instances/rows";
import { chosenBy, search } from "../../instances/search";
import { fail } from "../../runtime/failure";
import { type Call, handler } from "../../runtime/handler";
import { Tags } from "../../runtime/tags";
import { readableText } from "../../values/text";

type Request = PluginCalls["tag_manage"]["input"];
type Result = PluginCalls["tag_manage"]["output"];

function listTags({ target, filter }: Request, call: Call): Result {
  const counts = new Map<string, number>();
  for (const instance of search(target, filter ?? {}, call)) {
    call.pace();
    for (const tag of Tags.GetTags(instance)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  }
  const tags = [...counts].map(([tag, count]) => ({ tag: readableText(tag), count }));
  return { count: tags.size(), instances: [], tags: tags.sort((a, b) => a.tag < b.tag) };
}

function changeTags(request: Request, tags: string[], call: Call): Result {
  refusePaging(request);
  const adds = request.action === "add";
  const changed = chosenBy(request, call).filter((instance) => {
    call.pace();
    return tags.some((tag) => Tags.HasTag(instance, tag) !== adds);
  });
  for (const instance of request.dry_run ? [] : changed) {
    call.pace();
    for (const tag of tags) {
      if (adds) call.journal.addTag(instance, tag);
      else call.journal.removeTag(instance, tag);
    }
  }
  return affectedOf(changed, call, (instance) => ({ tags: tagsOf(instance) }), request.limit);
}

export default handler("tag_manage", (args, call) => {
  if (args.action === "list") return listTags(args, call);
  if (args.action === "get") return pageOf(chosenBy(args, call), { ...args, columns: "tags" }, call);
  const tags = listOf(args.tag);
  if (tags.isEmpty()) fail("bad_input", `${args.action} needs a tag`);
  // A place file keeps an instance's tags as one string, with NUL between them.
  if (tags.some((tag) => tag.find("\0", 1, true)[0] !== undefined)) fail("bad_input", "A tag cannot contain NUL");
  if (args.action !== "find") return changeTags(args, tags, call);
  const found = search(args.target, { ...args.filter, tag: tags[0] }, call);
  return pageOf(
    found.filter((instance) => tags.every((tag) => Tags.HasTag(instance, tag))),
    args,
    call,
  );
});
