import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { luau } from "../instances/support.js";
import { openPlace } from "../support/place.js";
import { folderWith } from "./support.js";

const part = (properties) => ({ $className: "Part", $properties: properties });

/** Like the project that `rojo init` writes, which places its baseplate by `Position`. */
function starterProject() {
  const tree = {
    $className: "DataModel",
    ServerScriptService: { $path: "src" },
    Workspace: {
      Floor: part({ Position: [0, -10, 0], Orientation: [0, 90, 0], Unheard: { Float32: 1 } }),
      Roof: part({ Position: [0, 30, 0], Unheard: { Float32: 2 } }),
      Plain: part({}),
    },
    Lighting: { $properties: { ClockTime: 6.5 } },
    Chat: { $properties: { BubbleChatEnabled: true } },
  };
  return folderWith({
    "default.project.json": { tree },
    "src/A.server.luau": "print(1)",
    "src/A.meta.json": { properties: { Enabled: false } },
    "src/B.luau": "return 1",
  });
}

const READ = `return {workspace.Floor.Position.Y, workspace.Floor.Orientation.Y, workspace.Roof.CFrame.Y,
  game.Lighting.TimeOfDay, game.ServerScriptService.A.Disabled, game:GetService("Chat").BubbleChatEnabled}`;
const EXPECTED = [-10, 90, 30, "06:30:00", true, true];

test("a project that is opened as a place syncs both ways with no conflict", async () => {
  const path = starterProject();
  const place = await openPlace(path);
  expect(await luau(place, READ)).toEqual(EXPECTED);

  folderWith({ "src/A.server.luau": "print(2)" }, path);
  await place.scriptSet({ target: "ServerScriptService.B", source: "return 2" });
  expect(await place.syncProject({ path, action: "both" })).toMatchObject({
    conflicts: [],
    changed: ["ServerScriptService.A"],
  });
  expect(readFileSync(join(path, "src/B.luau"), "utf8")).toBe("return 2");
});

test("one sync gives everything, to services that the place lacked too", async () => {
  const path = starterProject();
  const place = await openPlace();
  await place.syncProject({ path });
  expect(await luau(place, READ)).toEqual(EXPECTED);
  expect(await place.syncProject({ path })).toMatchObject({ added: [], changed: [] });
});

test("a property with no known default does not stop a snapshot or a copy", async () => {
  const place = await openPlace(starterProject());
  await place.snapshot({ action: "save", name: "sparse" });
  expect((await place.snapshot({ action: "diff", name: "sparse" })).diff.equal).toBe(true);
  const { id } = await place.placeOpen({ copy: true });
  expect((await place.runLuau({ code: READ, studio: id })).values).toEqual([EXPECTED]);
});
