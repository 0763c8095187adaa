import { resolve } from "../../addresses/resolve";
import { addressOf } from "../../addresses/write";
import { Field } from "../../instances/fields";
import { listOf } from "../../instances/lists";
import { TreeReader } from "../../instances/tree";
import { handler } from "../../runtime/handler";

const DEFAULT_LINES = 250;

export default handler("instance_children", (args, call) => {
  const target = resolve(args.target ?? "game");
  const fields = listOf(args.properties).map((name) => new Field(name));
  const reader = new TreeReader(fields, args.limit ?? DEFAULT_LINES, call);
  const { root, shown, total, limited, cursor } = reader.read(target, args.depth ?? 1, args.cursor ?? 0);
  for (const field of fields) field.assertKnown();
  return { address: addressOf(target), tree: root, shown, total, limited, cursor };
});
