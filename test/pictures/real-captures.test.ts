import { readFileSync } from "node:fs";
import type { Studlink } from "studlink";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startDesk, valueIn } from "../support/playtest.js";
import { change, pixelsOf, stage } from "./support.js";

const SERVICES = `(function()\n${readFileSync("test/pictures/studio-services.luau", "utf8")}\nend)()`;
const USES =
  /game:GetService\("(StudioCaptureService|CaptureService|AssetService|RunService(?="\)\.RenderStepped))"\)/g;

let desk: Awaited<ReturnType<typeof startDesk>>;
let studlink: Studlink;

beforeAll(async () => {
  desk = await startDesk();
  ({ studlink } = await desk.openStudio({
    edit: (model) => model.replace(USES, (_, name) => `select(1, ${SERVICES}.${name})`),
  }));
  await stage(studlink, `make("TextButton", screen, {Text = "Play", Position = at(100, 100), Size = at(200, 50)})`);
});
afterAll(() => desk.close());

function behave(attributes: Record<string, string>) {
  const lines = ["Studio", "Texture", "Minimised", "Size"].map(
    (name) => `game.Lighting:SetAttribute("${name}", ${attributes[name] ?? "nil"})`,
  );
  return change(studlink, lines.join("\n"));
}

const HIGH_UP = { position: [0, 200, 0], look_at: [0, 0, 0] };
const STATE =
  "local camera = workspace.CurrentCamera return `{camera.CFrame} {camera.Focus} {camera.CameraType} {#game:GetDescendants() - #game:GetChildren()}`";

test("StudioCaptureService comes first, from the camera that was asked for, which is then put back", async () => {
  await behave({});
  const before = await valueIn(studlink, "edit", STATE);
  const [{ result, text }] = await Promise.all([1, 2].map(() => studlink.request("viewport_screenshot", HIGH_UP)));
  expect(text).toMatch(/^real capture by StudioCaptureService.*200,125 "Play"/s);
  expect(pixelsOf(result.image).hueAt(20, 20)).toBe("g");
  expect(await valueIn(studlink, "edit", STATE)).toBe(before);
  const bare = await studlink.viewportScreenshot({ ...HIGH_UP, gui: false });
  expect([bare.texts, pixelsOf(bare.image).hueAt(20, 20)]).toEqual([[], "dark"]);
  expect((await studlink.viewportScreenshot({ mode: "render" })).source).toBe("renderer");
});

test.each(["off", "flat", "error"])("when that is %s, CaptureService is read in tiles", async (behaviour) => {
  await behave({ Studio: `"${behaviour}"`, Size: "Vector2.new(1280, 40)" });
  const { source, image } = await studlink.viewportScreenshot({});
  expect([source, pixelsOf(image).hueAt(20, 20), pixelsOf(image).hueAt(1200, 20)]).toEqual([
    "CaptureService",
    "dark",
    "b",
  ]);
});

test("a flat or repeated frame is rejected", async () => {
  await behave({ Studio: '"error"', Texture: '"flat"' });
  await expect(studlink.viewportScreenshot({ mode: "real" })).rejects.toThrow(/not supported yet.*blank/);
  await behave({ Studio: '"off"', Texture: '"stale"', Size: "Vector2.new(64, 36)" });
  await studlink.viewportScreenshot({ mode: "real" });
  await expect(studlink.viewportScreenshot({ mode: "real" })).rejects.toThrow("previous frame");
});

test("a minimised Studio gives a labelled software picture with the GUI's text, and nothing is left in the place", async () => {
  await behave({ Minimised: "true" });
  const before = await valueIn(studlink, "edit", STATE);
  const { text } = await studlink.request("viewport_screenshot", HIGH_UP);
  expect(text).toMatch(/^software picture.*minimised.*200,125 "Play"/s);
  expect(await valueIn(studlink, "edit", STATE)).toBe(before);
});

test("a 3840x2160 capture comes under 2000 pixels and 700 KB, with the scale for clicks", async () => {
  await behave({ Size: "Vector2.new(3840, 2160)" });
  await studlink.deviceEmulator({ action: "set", device: "4k" });
  const { result, text } = await studlink.request("viewport_screenshot", { mode: "real" });
  await studlink.deviceEmulator({ action: "stop" });
  expect(pixelsOf(result.image).width).toBe(1920);
  expect(result.image.data.length).toBeLessThan(700_000);
  expect(text).toContain("scale 2: multiply picture pixels by it to click in the 3840x2160 viewport");
});

test("a client's texture is read in edit mode, and its camera goes back to the game", async () => {
  await behave({ Studio: '"off"', Size: "Vector2.new(64, 36)" });
  await studlink.playStart({});
  const { source, role, image } = await studlink.viewportScreenshot(HIGH_UP);
  expect([source, role, pixelsOf(image).hueAt(2, 2)]).toEqual(["CaptureService", "client1", "g"]);
  expect(await valueIn(studlink, "client", "return workspace.CurrentCamera.CameraType.Name")).toBe("Custom");
  await studlink.playStop({});
});
