import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { assetFolder } from "../../src/ops/pictures/workers.js";
import { Canvas } from "../../src/scene/render/canvas.js";
import { encodePng } from "../../src/scene/render/codecs.js";
import { sharedPlace } from "../support/place.js";
import { change, pixelsOf, stage } from "./support.js";

const studlink = sharedPlace();

/** At this size, a stud at the origin is ten pixels, and (0, 5, 0) is at 200,140. */
async function shoot(args = {}) {
  const result = await studlink.viewportScreenshot({ size: "400x280", ...args });
  return { ...result, ...pixelsOf(result.image) };
}

function cache(id: number, file: string | Buffer) {
  mkdirSync(assetFolder(), { recursive: true });
  writeFileSync(join(assetFolder(), String(id)), file);
}

describe("the world", () => {
  test("parts have their shapes, hide what is behind them, and show through glass", async () => {
    await stage(
      studlink,
      `make("Part", stage, {Size = V(8, 8, 0.1), Position = V(-10, 5, 0), Color = RED})
      make("Part", stage, {Size = V(2, 2, 0.1), Position = V(-10, 5, -1), Color = GREEN})
      make("Part", stage, {Shape = "Ball", Size = V(8, 8, 8), Position = V(0, 5, 0), Color = GREEN})
      make("WedgePart", stage, {Size = V(0.1, 8, 8), CFrame = CFrame.new(10, 5, 0) * CFrame.Angles(0, math.pi / 2, 0), Color = RED})
      make("Part", stage, {Size = V(2, 2, 0.1), Position = V(-12, 7, 0.2), Color = BLUE, Transparency = 0.5})`,
    );
    const { hueAt, at } = await shoot();
    expect([hueAt(100, 140), hueAt(200, 140), hueAt(330, 170), hueAt(80, 120)]).toEqual(["r", "g", "r", "rb"]);
    expect(hueAt(165, 105)).not.toBe("g");
    expect(hueAt(270, 110)).not.toBe("r");
    const slope = Array.from({ length: 30 }, (_, step) => at(310 + step, 120)[2]);
    expect(slope.some((blue) => blue > 30 && blue < 200)).toBe(true);
  });

  test("a change shows in the next picture, also in what is not Archivable", async () => {
    await stage(
      studlink,
      `make("Part", stage, {Size = V(4, 4, 1), Position = V(0, 5, 0), Color = RED, Archivable = false})`,
    );
    expect((await shoot()).hueAt(200, 140)).toBe("r");
    expect((await shoot()).hueAt(200, 140)).toBe("r");
    await change(studlink, "stage.Part.Color = GREEN");
    expect((await shoot()).hueAt(200, 140)).toBe("g");
  });

  test("the sun casts shadows; at night lamps and neon still shine", async () => {
    await stage(studlink, `make("Part", stage, {Size = V(8, 1, 8), Position = V(0, 3, 0)})`);
    const day = await shoot({ position: [0, 1.5, 10], look_at: [0, 0, 0] });
    expect(day.levelAt(200, 140)).toBeLessThan(day.levelAt(10, 140) * 0.8);
    await stage(
      studlink,
      `game.Lighting.ClockTime = 0
      make("Part", stage, {Size = V(4, 4, 1), Position = V(-10, 10, 0), Color = GREEN, Material = "Neon"})
      local lamp = make("Part", stage, {Position = V(10, 4, 0), Transparency = 1})
      make("SpotLight", lamp, {Face = "Bottom", Color = RED, Brightness = 8})`,
    );
    const night = await shoot();
    expect(night.levelAt(200, 20)).toBeLessThan(40);
    expect(night.at(100, 90)[1]).toBe(255);
    expect(night.hueAt(300, 190)).toBe("r");
    expect(night.hueAt(100, 190)).not.toBe("r");
  });

  test("terrain, water and fog", async () => {
    await stage(
      studlink,
      `workspace.Terrain:SetMaterialColor(Enum.Material.Rock, RED)
      workspace.Terrain.WaterColor = GREEN
      workspace.Terrain:FillBall(V(-12, 6, -8), 6, Enum.Material.Rock)
      workspace.Terrain:FillBall(V(12, 6, -8), 6, Enum.Material.Water)`,
    );
    const clear = await shoot();
    expect([clear.hueAt(110, 135), clear.hueAt(290, 135)]).toEqual(["r", "g"]);
    await change(studlink, "game.Lighting.FogEnd, game.Lighting.FogColor = 10, BLUE");
    expect((await shoot()).hueAt(110, 135)).toBe("b");
  });

  test("assets are placeholders and counted, until the cache has them", async () => {
    await stage(
      studlink,
      `make("Decal", make("Part", stage, {Size = V(6, 6, 0.1), Position = V(-10, 5, 0)}), {Face = "Back", Texture = "rbxassetid://9001"})
      make("ImageLabel", screen, {Size = at(40, 40), Image = "http://www.roblox.com/asset/?id=9001"})
      make("SpecialMesh", make("Part", stage, {Position = V(10, 5, 0)}), {MeshType = "FileMesh", MeshId = "rbxassetid://9002", TextureId = "rbxassetid://9001", Scale = V(4, 4, 4)})`,
    );
    cache(9001, "not an image");
    expect((await shoot()).placeholders).toEqual({ images: 2, meshes: 1 });
    cache(9001, encodePng(Canvas.painted(16, 16, (x, _y, pixel) => pixel.set(Number(x < 8), Number(x > 8), 0, 1))));
    cache(9002, "version 1.01\n1\n[-1,-1,0][0,0,1][0,0,0][1,-1,0][0,0,1][1,0,0][0,1,0][0,0,1][0.5,1,0]");
    const { placeholders, hueAt } = await shoot();
    expect(placeholders).toEqual({ images: 0, meshes: 0 });
    expect([10, 30].map((x) => hueAt(x, 20))).toEqual(["r", "g"]);
    expect([80, 120, 280, 320].map((x) => hueAt(x, 165))).toEqual(["r", "g", "r", "g"]);
  });

  test("numbers that are not finite, and sizes of nothing, spoil no picture", async () => {
    await stage(
      studlink,
      `local part = make("Part", stage, {Size = V(4, 4, 1), Position = V(0, 5, 0), Color = RED})
      make("BlockMesh", make("Part", stage, {Position = V(9, 5, 0)}), {Scale = V(0, 1e30, 0 / 0)})
      make("Texture", make("Part", stage, {Position = V(-9, 5, 0)}), {Face = "Back", Texture = "rbxassetid://1", StudsPerTileU = 0})
      make("Frame", make("BillboardGui", part, {Size = UDim2.fromScale(1e9, 1e9)}), {})
      make("UIStroke", make("TextLabel", screen, {Size = UDim2.fromScale(0 / 0, 1), Rotation = 1 / 0}), {Thickness = 1e9})
      make("TextLabel", screen, {Size = at(1e9, 20), BackgroundTransparency = 1, Text = string.rep("long ", 3000)})`,
    );
    expect((await shoot()).hueAt(200, 140)).toBe("r");
  });
});

describe("GUIs", () => {
  test("z-order, clipping, corners, strokes, gradients and rotation", async () => {
    await stage(
      studlink,
      `make("Frame", screen, {Size = UDim2.fromScale(1, 1), BackgroundColor3 = Color3.new(), ZIndex = 0})
      make("Frame", screen, {Size = at(40, 40), BackgroundColor3 = RED, ZIndex = 2})
      make("Frame", make("Frame", screen, {Size = at(60, 60), ClipsDescendants = true}), {Size = at(90, 90), BackgroundColor3 = GREEN, ZIndex = 9})
      local round = make("Frame", screen, {Position = at(100, 20), Size = at(60, 60), BackgroundColor3 = RED})
      make("UICorner", round, {CornerRadius = UDim.new(0.5, 0)})
      make("UIStroke", round, {Thickness = 6, Color = BLUE})
      make("UIGradient", make("Frame", screen, {Position = at(200, 0), Size = at(100, 40), BackgroundColor3 = WHITE}), {Color = ColorSequence.new(RED, BLUE)})
      make("Frame", screen, {Position = at(0, 195), Size = at(100, 10), Rotation = 45, BackgroundColor3 = GREEN})`,
    );
    const { hueAt } = await shoot();
    expect([20, 50, 70].map((x) => hueAt(x, x))).toEqual(["r", "g", "dark"]);
    expect([hueAt(130, 50), hueAt(97, 50), hueAt(101, 21)]).toEqual(["r", "b", "dark"]);
    expect([205, 250, 295].map((x) => hueAt(x, 20))).toEqual(["r", "rb", "b"]);
    expect([hueAt(75, 225), hueAt(90, 200)]).toEqual(["g", "dark"]);
    expect((await shoot({ gui: false })).hueAt(20, 20)).not.toBe("r");
  });

  test("text is drawn with its markup, and listed only where it can be seen", async () => {
    await stage(
      studlink,
      `make("TextButton", screen, {Name = "Buy", Size = at(200, 60), BackgroundColor3 = WHITE, TextColor3 = RED, TextScaled = true,
        RichText = true, Text = 'MM <font color="#0000ff">M&amp;M</font>'})
      make("TextLabel", screen, {Text = "hidden", Size = at(50, 50), Visible = false})
      make("TextLabel", screen, {Text = "outside", Size = at(50, 50), Position = at(500, 0)})
      make("TextLabel", screen, {Text = "covered", Size = at(50, 50), ZIndex = 0})
      local list = make("ScrollingFrame", screen, {Position = at(0, 100), Size = at(100, 50), CanvasSize = at(0, 500), CanvasPosition = Vector2.new(0, 100)})
      for row = 0, 4 do make("TextLabel", list, {Text = "row " .. row, Position = at(0, row * 50), Size = at(80, 50)}) end`,
    );
    const { texts, count } = await shoot();
    expect(texts).toEqual([
      { text: "MM M&M", name: "Buy", class: "TextButton", x: 100, y: 30 },
      { text: "row 2", name: "TextLabel", class: "TextLabel", x: 40, y: 125 },
    ]);
    expect(count("r", [0, 0, 80, 60])).toBeGreaterThan(150);
    expect(count("b", [90, 0, 200, 60])).toBeGreaterThan(150);
    expect(count("r", [100, 0, 200, 60])).toBe(0);
  });

  test("on surfaces, on billboards and in ViewportFrames", async () => {
    await stage(
      studlink,
      `local sign = make("Part", stage, {Size = V(6, 6, 0.1), Position = V(-10, 5, 0), Transparency = 1})
      make("Frame", make("SurfaceGui", sign, {Face = "Back"}), {Size = UDim2.fromScale(0.5, 0.5), BackgroundColor3 = RED})
      local far = make("Part", stage, {Size = V(1, 1, 1), Position = V(0, 5, 0), Transparency = 1})
      make("Frame", make("BillboardGui", game.StarterGui.Screen, {Adornee = far, Size = at(80, 20)}), {Size = UDim2.fromScale(1, 1), BackgroundColor3 = GREEN})
      make("Part", stage, {Size = V(2, 4, 0.1), Position = V(2, 5, 2), Color = BLUE})
      local frame = make("ViewportFrame", screen, {Size = at(60, 60)})
      make("Part", frame, {Position = V(0, 0, -4), Color = RED})
      frame.CurrentCamera = make("Camera", nil, {CFrame = CFrame.new()})`,
    );
    const { hueAt } = await shoot();
    expect([hueAt(85, 125), hueAt(170, 140), hueAt(222, 140), hueAt(30, 30)]).toEqual(["r", "g", "b", "r"]);
    expect(hueAt(115, 125)).not.toBe("r");
  });
});
