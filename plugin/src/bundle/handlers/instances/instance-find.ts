import { AddressWriter } from "../../addresses/write";
import { Field } from "../../instances/fields";
import { groupBy, slice } from "../../instances/lists";
import { type PageRequest, pageOf, ROWS_PER_PAGE } from "../../instances/rows";
import { hasWildcard, search } from "../../instances/search";
import { lightPace } from "../../instances/walk";
import { type Call, handler } from "../../runtime/handler";
import { NIL } from "../../values/encode";
import { toJson } from "../../values/text";

interface Counts {
  counts: { value: unknown; count: number }[];
  distinct: number;
  cursor?: number;
}

function countBy(
  matches: Instance[],
  field: Field,
  { limit = ROWS_PER_PAGE, cursor = 0 }: PageRequest,
  call: Call,
): Counts {
  const pace = lightPace(call);
  const addresses = new AddressWriter(pace);
  const groups = groupBy(matches, (match) => {
    pace();
    const value = field.encode(match, addresses) ?? NIL;
    return typeIs(value, "table") ? toJson(value) : value;
  });
  field.assertKnown();
  // Sorting by size alone is quick even when nearly every value is distinct.
  const bySize = groupBy(groups, (group) => group.size()).sort((a, b) => a[0].size() > b[0].size());
  const sorted: Instance[][] = [];
  for (const tied of bySize) tied.move(0, tied.size() - 1, sorted.size(), sorted);
  const counts = slice(sorted, cursor, limit).map((group) => ({
    value: field.encode(group[0], addresses) ?? NIL,
    count: group.size(),
  }));
  const after = cursor + counts.size();
  return { counts, distinct: groups.size(), cursor: limit > 0 && after < groups.size() ? after : undefined };
}

export default handler("instance_find", (args, call) => {
  let found = search(args.target, args, call);
  let loose: true | undefined;
  if (found.isEmpty() && args.name !== undefined && !hasWildcard(args.name)) {
    found = search(args.target, { ...args, name: `*${args.name}*` }, call);
    loose = found.isEmpty() ? undefined : true;
  }
  const total = found.size();
  if (args.count_by !== undefined)
    return { total, loose, matches: [], ...countBy(found, new Field(args.count_by), args, call) };
  const { instances, cursor } = pageOf(found, args, call);
  return { total, loose, matches: instances, cursor };
});
