import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { classNames, isService } from "../../src/reflection/index.js";
import { scratchFolder } from "../support/files.js";
import { sharedPlace } from "../support/place.js";
import { luau } from "./support.js";

const place = sharedPlace();

// A fresh baseplate has a dozen services. Studio has nearly all of them at all times.
beforeAll(async () => {
  const code = `for _, name in args do pcall(game.GetService, game, name) end
    workspace.Baseplate:AddTag("Ground") workspace.Baseplate:SetAttribute("Level", 1)
    return #game:GetChildren()`;
  expect(await luau(place, code, classNames().filter(isService))).toBeGreaterThan(100);
});

it.each([
  ["instance_find", { tag: "Ground" }, "Baseplate"],
  ["instance_find", { tag: "Not an identifier" }, "no matches"],
  ["instance_find", { attribute: "Level", columns: ["tags"] }, "Baseplate"],
  ["instance_find", { name: "*Service", columns: ["tags", "Archivable"], limit: 500 }, "CollectionService"],
  ["instance_find", { where: ["Enabled = true", "Name contains zzz"] }, "no matches"],
  ["instance_find", { selector: ".Ground" }, "Baseplate"],
  ["instance_get", { target: "CollectionService" }, "CollectionService"],
  ["instance_children", { depth: 3, properties: ["tags"] }, "Baseplate"],
  ["instance_bulk", { action: "set", tag: "Ground", attributes: { Level: 2 } }, "$Level=2"],
  ["tag_manage", { action: "list" }, "Ground"],
  ["tag_manage", { action: "find", tag: "Ground" }, "Baseplate"],
  ["script_search", { query: "x" }, "No match"],
  ["script_validate", {}, "0 errors"],
  ["run_test", {}, "no tests found"],
  ["profile", {}, "parts="],
  ["script_dependencies", {}, "0 cycles"],
  ["snapshot", { action: "save", name: "every service" }, "saved"],
  ["snapshot", { action: "restore", name: "every service" }, "nothing differs"],
])("%s %j covers a place that has every service", async (name, args, expected) => {
  expect((await place.request(name, args)).text).toContain(expected);
});

it("a list of everything leaves out the empty services", async () => {
  expect((await place.instanceFind({})).total).toBeLessThan(40);
});

it("exports such a place", async () => {
  expect((await place.exportRbxm({ target: "game", path: join(scratchFolder(), "all.rbxl") })).instances).toBeLessThan(
    60,
  );
});
