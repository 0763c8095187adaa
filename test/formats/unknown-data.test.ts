import { describe, expect, it } from "vitest";
import { bytesOfString } from "../../src/core/values.js";
import { Store } from "../../src/dom/store.js";
import { splitChunks } from "../../src/formats/binary/chunks.js";
import { parseDocument, serialize } from "../../src/formats/document.js";
import { add, bytesOf, differences, find, reopen, samplePlace, withChunks, xmlModel } from "./support.js";

describe("a binary column and chunk of unknown type", () => {
  const future = (values) =>
    bytesOf((writer) => {
      writer.u32(0);
      writer.string("Future");
      writer.bytes(Buffer.from([0x7e, ...values]));
    });
  const open = (values = [1, 2, 3]) =>
    parseDocument(
      withChunks(serialize(samplePlace(), { format: "rbxl" }), (chunks) => [
        ...chunks,
        ["PROP", future(values)],
        ["NEWS", Buffer.from("news")],
      ]),
    ).store;

  it("survive edits elsewhere", () => {
    const store = open();
    store.setParent(find(store, "Workspace.House.Door"), -1);
    const saved = splitChunks(serialize(store, { format: "rbxl" })).chunks.map((chunk) => [chunk.name, chunk.data()]);
    expect(saved).toContainEqual(["PROP", future([1, 2, 3])]);
    expect(saved).toContainEqual(["NEWS", Buffer.from("news")]);
  });

  it("are named, and stop a conversion unless it is told to go on", () => {
    expect(() => reopen(open(), "rbxlx")).toThrow(/Workspace\.Future \(binary type 126\), the NEWS chunk/);
    expect(reopen(open(), "rbxlx", { dropUnknown: true }).size).toBe(open().size);
  });

  it("stop a save after the class has gained an instance", () => {
    const store = open();
    store.create("Workspace", store.root);
    expect(() => reopen(store, "rbxl")).toThrow(/Workspace\.Future/);
  });

  it("count in a diff", () => {
    expect(differences(open(), open([9]))).toContain('? "Workspace.Future" differs');
  });
});

it("keeps XML elements of unknown type in XML, and refuses to drop them silently", () => {
  const element = '<Baloney name="hello" kind="a&amp;b"><Slice>1 &lt; 2</Slice></Baloney>';
  const { store } = parseDocument(xmlModel(element, "NumberValue", "<Extra>1</Extra>"));
  store.setParent(store.clone(1), store.root);
  const saved = serialize(store, { format: "rbxmx" }).toString();
  expect(saved.split(element)).toHaveLength(3);
  expect(saved).toContain("<Extra>1</Extra>");
  expect(() => reopen(store, "rbxm")).toThrow(/NumberValue\.hello.*<Extra>/);
});

describe("a new instance in a column whose default is unknown", () => {
  function withSpeeds(...speeds) {
    const store = new Store();
    for (const speed of speeds) {
      const id = store.create("FutureThing", store.root);
      store.set(id, "Speed", speed, "Float32");
      store.set(id, "Label", "old", "String");
      store.set(id, "Target", id, "Ref");
    }
    const loaded = reopen(store, "rbxm");
    add(loaded, "FutureThing", "New");
    return loaded;
  }
  const newValues = (store) => ["Speed", "Label", "Target"].map((name) => store.get(find(store, "New"), name));

  it("takes what the others share, and empty strings and references", () => {
    expect(newValues(reopen(withSpeeds(5, 5), "rbxm"))).toEqual([5, "", -1]);
  });

  it("is refused where they differ, unless told to use the commonest", () => {
    expect(() => reopen(withSpeeds(1, 7, 7), "rbxm")).toThrow(/FutureThing\.Speed/);
    expect(newValues(reopen(withSpeeds(1, 7, 7), "rbxm", { useCommonest: true }))).toEqual([7, "", -1]);
  });

  it("needs no guess in XML", () => {
    const store = reopen(withSpeeds(1, 7), "rbxmx");
    expect(store.own(find(store, "New"), "Speed")).toBeUndefined();
  });

  it("never spreads an assigned value to the others", () => {
    const store = withSpeeds(5, 5);
    store.set(find(store, "New"), "Glows", true, "Bool");
    expect(() => reopen(store, "rbxm")).toThrow(/FutureThing\.Glows/);
  });
});

it.each([0, 1, 2])("decodes Int32 and enum attributes and keeps one of unknown type, at position %i", (position) => {
  const entry = (name, ...bytes) =>
    bytesOf((writer) => {
      writer.string(name);
      writer.bytes(Buffer.from(bytes));
    });
  const unknown = entry("Future", 0x7e, 9, 8, 7);
  const entries = [entry("Count", 0x04, 5, 0, 0, 0), entry("Side", 0x15, 1, 0, 0, 0, 0x45, 2, 0, 0, 0)].toSpliced(
    position,
    0,
    unknown,
  );
  const blob = Buffer.concat([Buffer.from([3, 0, 0, 0]), ...entries]).toString("base64");
  const { store } = parseDocument(
    xmlModel(`<BinaryString name="AttributesSerialize">${blob}</BinaryString>`, "Folder"),
  );
  store.setAttribute(1, "Added", { type: "Bool", value: true });
  const saved = reopen(store, "rbxm");
  expect(Object.fromEntries(saved.attributes(1))).toEqual({
    Count: { type: "Int32", value: 5 },
    Side: { type: "EnumItem", value: { enum: "E", value: 2 } },
    Added: { type: "Bool", value: true },
  });
  expect(bytesOfString(saved.get(1, "AttributesSerialize")).includes(unknown)).toBe(true);
});

it.each(["rbxm", "rbxmx"])("saves a new StyleRule with four zero bytes of properties in %s", (format) => {
  const store = new Store();
  store.create("StyleRule", store.root);
  expect(reopen(store, format).own(1, "PropertiesSerialize")).toBe("\0\0\0\0");
});

it("leaves the shared strings of other instances out of an export", () => {
  const store = reopen(samplePlace(), "rbxl");
  const exported = reopen(store, "rbxm", { roots: [find(store, "Workspace.House.Wall")] });
  expect([exported.size, exported.extras.sharedStrings]).toEqual([2, []]);
});
