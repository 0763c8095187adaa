import fc from "fast-check";
import { expect, it } from "vitest";
import { Store } from "../../src/dom/store.js";
import { parseDocument } from "../../src/formats/document.js";
import { add, differences, find, reopen, SAME, SEED, samplePlace, xmlModel } from "../formats/support.js";

const loadedPlace = () => reopen(samplePlace(), "rbxl");

it("keeps children in order through any moves", () => {
  const property = fc.property(
    fc.array(fc.tuple(fc.integer({ min: 1, max: 6 }), fc.integer({ min: -1, max: 6 })), { maxLength: 40 }),
    (moves) => {
      const store = new Store();
      const lists = Array.from({ length: 7 }, () => []);
      while (store.size < lists.length) store.create("Folder");
      for (const [id, parent] of moves) {
        if (id === parent || (parent >= 0 && store.isDescendantOf(parent, id))) continue;
        for (const list of lists) if (list.includes(id)) list.splice(list.indexOf(id), 1);
        lists[parent]?.push(id);
        store.setParent(id, parent);
      }
      const below = (id) => lists[id].flatMap((child) => [child, ...below(child)]);
      expect(lists.map((_, id) => store.descendants(id))).toEqual(lists.map((_, id) => below(id)));
    },
  );
  fc.assert(property, SEED);
});

it("points a clone's references at the clone, and leaves those that lead outside", () => {
  const store = loadedPlace();
  const clone = store.clone(find(store, "Workspace.House.Door"), { include: (id) => store.className(id) !== "Script" });
  const [hinge, ...others] = store.children(clone);
  expect([store.get(hinge, "Part0"), store.get(hinge, "Part1"), others]).toEqual([
    clone,
    find(store, "Workspace.House.Wall"),
    [],
  ]);
  expect([store.get(clone, "size"), store.tags(clone), store.getAttribute(clone, "Locked").value]).toEqual([
    [4, 7, 1],
    ["Door"],
    true,
  ]);
});

it.each(["rbxm", "rbxmx"])("gives new, cloned and imported instances their own identity in %s", (format) => {
  const properties = `<UniqueId name="UniqueId">${"1".repeat(32)}</UniqueId><string name="ScriptGuid">{A}</string>`;
  const store = reopen(parseDocument(xmlModel(properties, "Script")).store, format);
  for (const id of [store.clone(1), store.create("Script"), store.import(store.copy(), [1]).get(1)])
    store.setParent(id, store.root);
  const saved = reopen(store, format);
  for (const name of ["UniqueId", "ScriptGuid"]) {
    expect(new Set(saved.children(saved.root).map((id) => saved.own(id, name))).size).toBe(4);
    expect(saved.own(1, name)).toBe(store.own(1, name));
  }
});

it("imports a subtree with its references", () => {
  const [source, target] = [loadedPlace(), new Store()];
  const workspace = find(source, "Workspace");
  target.create("Part");
  target.setParent(target.import(source, [workspace]).get(workspace), target.root);
  expect(differences(source, target)).toBe(SAME);
});

it("makes copies that do not affect each other", () => {
  const store = loadedPlace();
  const copy = store.copy();
  const door = find(copy, "Workspace.House.Door");
  copy.set(door, "size", [1, 1, 1]);
  copy.setAttribute(door, "Locked", undefined);
  copy.removeTag(door, "Door");
  copy.setParent(door, add(copy, "Folder", "New"));
  expect(differences(loadedPlace(), store)).toBe(SAME);
  expect([copy.attributes(door).size, copy.tags(door)]).toEqual([0, []]);
});

it("keeps the file's own name and type for a property", () => {
  const { store } = parseDocument(xmlModel('<Color3 name="Color"><R>1</R><G>0</G><B>0</B></Color3>', "Part"));
  expect(store.get(1, "Color3uint8", "Color3uint8")).toEqual([255, 0, 0]);
  store.set(1, "Color3uint8", [0, 255, 0], "Color3uint8");
  expect([...reopen(store, "rbxm").table("Part").columns.values()]).toMatchObject([{ name: "Color", type: "Color3" }]);
});

it("does not round other parts' colours when one gets a BrickColor", () => {
  const store = loadedPlace();
  const old = parseDocument(xmlModel('<int name="BrickColor">1010</int>', "Part")).store;
  store.setParent(store.import(old, [1]).get(1), store.root);
  store.set(find(store, "Workspace.House.Door"), "BrickColor", 1004);
  const saved = reopen(store, "rbxl");
  const colors = ["Part", "Workspace.House.Door", "Workspace.House.Wall"].map((path) =>
    saved.get(find(saved, path), "Color3uint8"),
  );
  expect(colors).toEqual([
    [0, 0, 255],
    [255, 0, 0],
    [200, 10, 10],
  ]);
  expect(saved.table("Part").columns.has("BrickColor")).toBe(false);
});
