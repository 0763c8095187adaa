import fc from "fast-check";
import { expect, test } from "vitest";
import { sharedPlace } from "../support/place.js";
import { luau, propertyOf, refusal, scene } from "./support.js";

const place = sharedPlace();

test("every instance can be addressed, whatever its name or its siblings' names", async () => {
  const awkward = fc.constantFrom(
    "",
    " ",
    "a.b",
    "a",
    "b",
    "@a1",
    "$x",
    'q"]',
    "Name",
    "game",
    "a/b",
    "x\ny",
    "a:b",
    "\\",
    "\0",
    "é",
  );
  const name = fc.oneof(awkward, fc.string({ unit: "binary", maxLength: 5 }));
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(name, fc.nat()), { minLength: 8, maxLength: 20 }), async (nodes) => {
      const root = await scene(place);
      const build = `local made = {${root.replace("W", "w")}}
        for i, node in args.nodes do
          local value = Instance.new("IntValue")
          value.Name, value.Value = i == 1 and "\\255" or node[1], i
          value.Parent = made[node[2] % #made + 1]
          table.insert(made, value)
        end`;
      await luau(place, build, { nodes });
      const { matches } = await place.instanceFind({ target: root, columns: ["Value"] });
      const { others = [], ...first } = await place.instanceGet({
        target: matches.map((match) => match.address),
        properties: "Value",
      });
      expect([first, ...others].map((row) => row.properties)).toEqual(matches.map((match) => match.properties));
      expect(matches).toHaveLength(nodes.length);

      const { text } = await place.request("instance_children", { target: root, depth: 30, properties: "Value" });
      expect(text.split(/[\n\r\u2028\u2029\u0085]/)).toHaveLength(nodes.length + 1);
    }),
    { seed: 3, numRuns: 15 },
  );
});

test("the ways that people write a path", async () => {
  const root = await scene(place, 'new("IntValue", "Cube.001", new("Folder", "My Shop"), {Value = 7})');
  const name = root.split(".")[1];
  for (const target of [
    `${root}["My Shop"]["Cube.001"]`,
    `game.${root}['My Shop']."Cube.001"`,
    ` workspace.${name}.My Shop.Cube.001 `,
    `game:GetService("Workspace"):WaitForChild("${name}"):FindFirstChild('My Shop')["Cube.001"]`,
  ]) {
    expect(await propertyOf(place, target, "Value"), target).toBe(7);
  }
  expect((await place.instanceGet({ target: `Workspace/${name}/My Shop` })).address).toBe(`${root}["My Shop"]`);
});

test("a shared name is an error that lists refs, and a missing one lists near names", async () => {
  const root = await scene(
    place,
    'new("Part", "Door") new("Model", "Door") for i = 1, 100 do new("Folder", "F" .. i) end',
  );
  const shared = await refusal(place.instanceDelete({ target: `${root}.Door` }));
  expect(shared.code).toBe("ambiguous");
  const [, ref] = /(@\w+) Model/.exec(shared.message) ?? [];
  expect((await place.instanceGet({ target: ref })).class).toBe("Model");
  expect(await refusal(place.instanceGet({ target: `${root}.Dor` }))).toMatchObject({
    code: "not_found",
    hint: expect.stringContaining('"Door"'),
  });
  expect((await refusal(place.instanceGet({ target: "Baseplate" }))).hint).toContain("Workspace.Baseplate");
});

test.each(["Workspace.", "Workspace[1]", 'Workspace["x', "Workspace..Baseplate", "@", "@1", "/", " "])(
  "%j is refused",
  async (target) => {
    expect((await refusal(place.instanceGet({ target }))).code).toBe("bad_input");
  },
);

test("a ref follows its instance, fails while it is deleted, and returns with undo", async () => {
  const target = `@${(await place.instanceCreate({ class: "Part", parent: await scene(place) })).ref}`;
  await place.instanceSet({ target, properties: { Name: "Moved", Parent: "ServerStorage" } });
  expect((await place.instanceGet({ target })).address).toBe("ServerStorage.Moved");
  await place.instanceDelete({ target });
  expect((await refusal(place.instanceSet({ target, properties: { Name: "X" } }))).code).toBe("not_found");
  await place.history({ action: "undo" });
  expect((await place.instanceGet({ target })).name).toBe("Moved");
  expect((await refusal(place.instanceGet({ target: "@zzzz1" }))).message).toContain("another place");
});

test("a range of refs, as a tree prints it, names all of its instances", async () => {
  const root = await scene(place, 'for _ = 1, 4 do new("Part", "Trunk", new("Model", "Tree")) end');
  const range = (await place.instanceChildren({ target: root })).tree.children?.[0].ref;
  expect((await place.instanceSet({ target: `@${range}.Trunk`, properties: { Anchored: true } })).count).toBe(4);
  expect((await refusal(place.instanceGet({ target: `@${range}999999999` }))).code).toBe("not_found");
});
