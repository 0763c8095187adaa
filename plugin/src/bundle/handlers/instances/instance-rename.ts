import type { PluginCalls } from "../../../generated/calls";
import { fillTemplate, inCase } from "../../instances/naming";
import { affectedOf } from "../../instances/rows";
import { chosenBy } from "../../instances/search";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";
import { encodeValue } from "../../values/encode";

type Request = PluginCalls["instance_rename"]["input"];

function newName(old: string, index: number, request: Request): string {
  const { find, replace = "", name = "{name}", prefix = "", suffix = "", start = 1, pad } = request;
  let result = find === undefined ? old : old.split(find).join(replace);
  if (request.case !== undefined) result = inCase(result, request.case);
  return fillTemplate(prefix + name + suffix, result, start + index, pad);
}

export default handler("instance_rename", (args, call) => {
  if ((args.find === undefined) !== (args.replace === undefined)) fail("bad_input", "find and replace go together.");
  if ((args.name ?? args.find ?? args.case ?? args.prefix ?? args.suffix) === undefined) {
    fail("bad_input", "Give name, find and replace, case, prefix or suffix.");
  }
  const names: string[] = [];
  const renamed = chosenBy(args, call).filter((instance, index) => {
    call.pace();
    const name = newName(instance.Name, index, args);
    if (name !== instance.Name) names.push(name);
    return name !== instance.Name;
  });
  const before = affectedOf(renamed, call, (_, __, index) => ({ properties: { Name: encodeValue(names[index]) } }));
  if (args.dry_run) return before;

  let adjusted = 0;
  renamed.forEach((instance, index) => {
    call.pace();
    call.journal.setProperty(instance, "Name", names[index]);
    if (instance.Name !== names[index]) adjusted++;
  });
  const result = affectedOf(renamed, call, (instance, _, index) =>
    instance.Name === names[index] ? {} : { asked: before.instances[index].properties },
  );
  return { ...result, adjusted: adjusted > 0 ? adjusted : undefined };
});
