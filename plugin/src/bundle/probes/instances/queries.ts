import { placeRoots, query } from "../../addresses/children";
import { expectEqual, expectError, type Probes } from "../../selftest/probe";

export default identity<Probes>({
  "QueryDescendants matches by class, exact name, tag, attribute and flag": ({ scratch }) => {
    const outer = new Instance("Part", scratch);
    const inner = new Instance("WedgePart", outer);
    outer.Name = "Door";
    inner.Name = "Door";
    inner.Anchored = true;
    inner.AddTag("Way");
    inner.SetAttribute("Open", false);
    const expected = {
      Instance: 2,
      "BasePart#Door": 2,
      "#door": 0,
      "> #Door": 1,
      "> :not(BasePart)": 0,
      "Instance#Door.Way[$Open]": 1,
      "BasePart[Anchored = false]": 1,
      "Part, WedgePart": 2,
    };
    for (const [selector, count] of pairs(expected)) expectEqual(query(scratch, selector).size(), count, selector);
  },
  "a malformed selector raises": ({ scratch }) => expectError(() => query(scratch, "[")),
  "every service of the place can be watched for removals": () => {
    for (const root of placeRoots()) root.DescendantRemoving.Connect(() => undefined).Disconnect();
  },
  "every service of the place can be searched": () => {
    for (const root of placeRoots()) query(root, "LuaSourceContainer");
    return `${placeRoots().size()} services`;
  },
});
