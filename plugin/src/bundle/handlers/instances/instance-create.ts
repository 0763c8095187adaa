import { refOf } from "../../addresses/refs";
import { resolve } from "../../addresses/resolve";
import { describeChanges } from "../../instances/apply";
import { TreeBuilder } from "../../instances/build";
import { tagsOf } from "../../instances/fields";
import { unlessEmpty } from "../../instances/lists";
import { affectedOf } from "../../instances/rows";
import type { Values } from "../../instances/types";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

const ROWS_LISTED = 40;

export default handler("instance_create", (args, call) => {
  const properties: Values = { ...args.properties };
  const parent = properties.Parent ?? args.parent ?? "Workspace";
  if (!typeIs(parent, "string") || parent !== (args.parent ?? parent)) {
    fail("bad_input", "Give the parent's address once, as parent.");
  }
  properties.Parent = undefined;

  const builder = new TreeBuilder(call);
  builder.build({ ...args, properties }, resolve(parent));
  const { built } = builder;
  const instances = built.map(({ instance }) => instance);
  const result = affectedOf(
    instances,
    call,
    (instance, addresses, index) => {
      const changes = built[index].changes.filter(
        ({ property, value }) => property?.name !== "Source" && (property?.name !== "Name" || value !== instance.Name),
      );
      const values = describeChanges(instance, changes, addresses);
      const ref = refOf(instance);
      // Echoing every child's values would double the cost of the call.
      return index === 0 || values.asked !== undefined
        ? { ...values, ref, tags: unlessEmpty(tagsOf(instance)) }
        : { ref };
    },
    ROWS_LISTED,
  );
  return { ...result, address: result.instances[0].address, ref: refOf(instances[0]) };
});
