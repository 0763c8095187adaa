import { expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";
import { luau, propertyOf, refusal, scene } from "./support.js";

const place = sharedPlace();
const text = async (name, args) => (await place.request(name, args)).text;

it("takes other tools' names for arguments, at any depth", async () => {
  const root = await scene(place);
  const leaf = { className: "Script", Name: "Main", code: "local a = 1\nlocal b = 1", tags: null };
  const children = [{ className: "Folder", children: [{ className: "Folder", children: [leaf] }] }];
  await place.call("batch", {
    operations: [
      { tool: "instance_create", arguments: { className: "Model", parentPath: root, children }, as: "$made" },
      {
        op: "script_edit",
        args: {
          path: "$made.Folder.Folder.Main",
          edits: [{ old_string: "1", new_string: "2", replaceAll: "true", start_line: null }],
        },
      },
    ],
  });
  expect(await text("script_search", { pattern: "= 2", path: root })).toContain("2 matches");
  const both = await refusal(place.call("instance_get", { target: root, path: "Lighting" }));
  expect(both.message).toContain('no argument "path"');
});

it("passes null in a list on as nil", async () => {
  expect(await luau(place, "return {select('#', ...), args[2] == nil, args[3]}", [1, null, 3])).toEqual([3, true, 3]);
});

it("sets, adds to and multiplies one number of a value", async () => {
  const root = await scene(
    place,
    `new("Part", "A", root, {Size = Vector3.new(1, 2, 3)}) new("Part", "B", root, {Size = Vector3.new(4, 5, 6)})
    new("Frame", "F")`,
  );
  const parts = { target: root, class: "Part" };
  await place.instanceBulk({ action: "set", ...parts, properties: { "Size.Y": 9, "size.z": "1" } });
  await place.instanceBulk({ action: "add", ...parts, properties: { "Size.X": 1 } });
  await place.instanceBulk({ action: "multiply", ...parts, properties: { "Size.Y": 2 } });
  expect(await text("instance_get", { target: `${root}.B`, properties: "Size, Anchored" })).toContain(
    "Anchored=false Size=[5,18,1]",
  );
  expect(await propertyOf(place, `${root}.A`, "Size")).toEqual([2, 18, 1]);

  await place.instanceSet({ target: `${root}.F`, properties: { Size: [1, 0, 1, 0], "Size.Y.Offset": -40 } });
  expect(await propertyOf(place, `${root}.F`, "Size")).toEqual([1, 0, 1, -40]);
  const wrong = await refusal(place.instanceSet({ target: `${root}.F`, properties: { "Size.Y": 1 } }));
  expect(wrong.hint).toContain("Y.Offset");
});

it("a change to every Model leaves Workspace alone", async () => {
  await scene(place, 'new("Model", "Doomed")');
  await place.instanceBulk({ action: "delete", class: "Model" });
  expect(await luau(place, 'return #workspace:QueryDescendants("Model")')).toBe(0);
});

it("a Source that is set as a property gets its syntax checked, in a batch too", async () => {
  const root = await scene(place, 'new("Script", "S")');
  const args = { target: `${root}.S`, properties: { Source: "\nprint(" } };
  expect((await place.instanceSet({ ...args, dry_run: true })).diagnostics).toMatchObject([{ line: 2 }]);
  expect(await propertyOf(place, args.target, "Source")).toBe("");
  expect(await text("batch", { steps: [{ op: "instance_set", args }] })).toContain("syntax error at line 2");
});

it("names the next step when a script is missing or a query is in another syntax", async () => {
  expect((await refusal(place.scriptSet({ target: "ServerStorage.New", source: "" }))).hint).toContain(
    "instance_create",
  );
  expect(await text("script_search", { query: "function%s+", regex: true })).toContain("JavaScript");
  expect(await text("script_search", { query: "Fire.*Server" })).toContain("regex: true");
});

it("text for a number or boolean attribute keeps its type", async () => {
  const target = await scene(place, 'root:SetAttribute("Speed", 1) root:SetAttribute("Open", true)');
  const { instances } = await place.instanceSet({ target, attributes: { Speed: "2.50", Open: "False", Zip: "01234" } });
  expect(instances[0].attributes).toEqual({ Speed: 2.5, Open: false, Zip: "01234" });
});
