import { resolveAll } from "../../addresses/resolve";
import { describe } from "../../instances/describe";
import { Field, readFields } from "../../instances/fields";
import { listOf, unlessEmpty } from "../../instances/lists";
import { rowsOf } from "../../instances/rows";
import type { Row } from "../../instances/types";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

const MAX_TARGETS = 5000;

export default handler("instance_get", (args, call) => {
  const targets = resolveAll(args.target, () => call.pace());
  if (targets.size() > MAX_TARGETS) {
    fail(
      "too_large",
      `At most ${MAX_TARGETS} instances can be read at once`,
      "instance_find with columns gives pages.",
    );
  }
  const fields = listOf(args.properties).map((name) => new Field(name));
  const rows = rowsOf(targets, call, (instance, addresses) =>
    fields.isEmpty() ? describe(instance, addresses, call, args.all) : readFields(instance, fields, addresses),
  );
  for (const field of fields) field.assertKnown();
  const first = rows.shift() as Row;
  return { ...first, others: unlessEmpty(rows) };
});
