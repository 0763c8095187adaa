import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { outline } from "../../src/luau/analysis/outline.js";
import { parse } from "../../src/luau/analysis/parse.js";
import { scanSource } from "../../src/luau/analysis/scan.js";
import { tokenize } from "../../src/luau/analysis/tokens.js";
import { applyEdits } from "../../src/ops/scripts/edits.js";
import { findMatches } from "../../src/ops/scripts/matching.js";

const seeded = { seed: 7, numRuns: 300 };
const textOf = (...pieces) => fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));

describe("edits", () => {
  test("line edits do what a splice of the lines does, with either line end", () => {
    const lines = fc.array(fc.constantFrom("a", "bb", " "), { minLength: 1, maxLength: 8 });
    const cases = fc.record({
      old: lines,
      added: lines,
      a: fc.nat(),
      b: fc.nat(),
      crlf: fc.boolean(),
      inserts: fc.boolean(),
    });
    const property = fc.property(cases, ({ old, added, a, b, crlf, inserts }) => {
      const joined = (list) => list.map((line) => line + (crlf ? "\r\n" : "\n")).join("");
      const start = a % old.length;
      const count = inserts ? 0 : 1 + (b % (old.length - start));
      const where = inserts ? { after_line: start } : { start_line: start + 1, end_line: start + count };
      const { source } = applyEdits(joined(old), [{ ...where, new: added.join("\n") }]);
      expect(source).toBe(joined(old.toSpliced(start, count, ...added)));
    });
    fc.assert(property, seeded);
  });

  test("replacing all does what replaceAll does, with either line end", () => {
    const text = textOf("a", "b", "\n", "$&");
    const property = fc.property(text, text, text, text, (before, old, after, replacement) => {
      fc.pre(old !== "");
      const source = `\n${before}${old}${after}`;
      const expected = source.replaceAll(old, () => replacement);
      const crlf = (plain) => plain.replaceAll("\n", "\r\n");
      const edits = [{ old, new: replacement, all: true }];
      expect(applyEdits(source, edits).source).toBe(expected);
      expect(applyEdits(crlf(source), edits).source).toBe(crlf(expected));
    });
    fc.assert(property, seeded);
  });

  const insert = (line, text) => ({ after_line: line, new: text });
  const instead = (line, text) => ({ start_line: line, new: text });
  test.each([
    ["a", [insert(1, "b")], "a\nb"],
    ["a", [insert(1, "b"), insert(1, "c")], "a\nb\nc"],
    ["a\nb", [instead(2, "c")], "a\nc"],
    ["a\nb", [instead(2, "c\n"), insert(2, "d")], "a\nc\nd"],
    ["a\nb", [instead(2, ""), insert(2, "d")], "a\nd"],
    ["a\nb\n", [insert(0, "top"), instead(1, ""), insert(1, ""), instead(2, "c")], "top\n\nc\n"],
    ["", [insert(0, "a")], "a\n"],
  ])("%j with %j gives %j", (source, edits, expected) => {
    expect(applyEdits(source, edits).source).toBe(expected);
  });
});

test.each([
  ["^\\s*b", "x", "a\r\n\r\n  b\r\n", "a\r\n\r\nx\r\n"],
  ["(\\w)$", "$1;$$", "a\r\nb", "a;$\r\nb;$"],
  ["a\\nb", "c\nd", "a\r\nb\r\n", "c\r\nd\r\n"],
  ['\\"(?<word>\\w+)\\"', "'$<word>'", 'x = "a"', "x = 'a'"],
  ["^.", "", "😀a", "a"],
])("the pattern %s replaced by %j", (query, replace, source, expected) => {
  expect(findMatches([source], { query, replace, regex: true })[0].replaced.source).toBe(expected);
});

describe("reading Luau", () => {
  test("no text makes the lexer, the outline or the scanner fail or lose count of lines", () => {
    const pieces = "` { } \" ' \\ \\z [[ ]] [=[ -- \n \r\n ( ) < @ [ = . : 1 x function end type require read continue";
    const property = fc.property(textOf(" ", " ", ...pieces.split(" ")), (text) => {
      outline(text);
      scanSource(text);
      expect(tokenize(text).at(-1)).toMatchObject({ type: "EOF", line: { start: text.split("\n").length } });
    });
    fc.assert(property, { ...seeded, numRuns: 2000 });
  });

  test.each([
    "local x = f<<number, Array<string>>>(1)",
    "export type function id(t) if t then return t end end\nreturn 1",
    "type T = { read x: number, write y: string, read [string]: number }",
    '@native @[deprecated { use = "g" }] local function f() end',
    "local continue = true\nwhile continue do continue = false if x then continue end end",
    'print(`{ ({ "}" })[1] } and {`nested {1}`} \\{`)',
    'local s = "a\\\r\nb\\z\n  c"',
    "const x = if a then 1 else 2",
    "local function f<T...>(...: T...): (T...) return ... end",
    "type U =\n| 'a'\n| 'b'\nlocal n = 1_000 // 0x10 + 1e-3 + .5",
    "type F = (a: number, ...string) -> ()\ntype G = typeof(setmetatable({} :: { ['a b']: F? }, {}))",
    "local function f(): (number, string)? end\nlocal g: <T>(T) -> ...any = nil :: any",
  ])("parses %j", (source) => {
    expect(parse(tokenize(source))).toBeDefined();
  });
});

describe("the scanner", () => {
  test.each([
    ["require(1234567)", "require"],
    ["local id = 0x1234\nrequire(id)", "require"],
    ["require(617283 * 2 + 1).load()", "require"],
    ['require(tonumber("123"))', "require"],
    ["pcall(require, 1234567)", "require"],
    ["print(`{require(1234567)}`)", "require"],
    ["local x = = loadstring(text)()", "loadstring"],
    ["getfenv()[name](1)", "environment"],
    ['game:GetService("InsertService"):LoadAsset(1)', "load_asset"],
    ['service["LoadAsset"](service, 1)', "load_asset"],
    ['local name = "\\114\\101\\113\\117\\105\\114\\101"', "obfuscation"],
    ['local name = ("eriuqer"):reverse()', "obfuscation"],
    ['local name = "load" .. "string"', "obfuscation"],
    ["string.char(114, 101, 113, 117, 105, 114, 101)", "obfuscation"],
    [`print(1)${" ".repeat(400)}run()`, "obfuscation"],
    ['local web = game:GetService("HttpService")\nweb:GetAsync(url)', "http"],
    ["service:TeleportAsync(1, players)", "teleport"],
    ['player:Kick("bye")', "kick"],
    ['service:GetDataStore("Coins"):GetAsync(key)', "datastore"],
  ])("finds %j", (source, kind) => {
    expect(scanSource(source).map((risk) => risk.kind)).toEqual([kind]);
  });

  test.each([
    "-- require(1234567)\n--[==[ loadstring(x) ]] getfenv() ]==]",
    'print("require(1234567) loadstring")',
    'require(script.Parent:WaitForChild("Module", 5))',
    "require(modules[1])",
    "local Speed = 5\nrequire(game.ReplicatedStorage.Speed)",
    'require("./Module")',
    "local part = workspace.Teleport\nfunction Ball:Kick() end",
    'print("\\226\\156\\147 done")',
  ])("passes %j", (source) => {
    expect(scanSource(source)).toEqual([]);
  });
});
