import { beforeAll, describe, expect, it } from "vitest";
import { sharedPlace } from "../support/place.js";

const COURSE = `
local function part(name, position, size, class)
  local made = Instance.new(class or "Part")
  made.Name, made.Anchored, made.Size, made.Position, made.Parent = name, true, size, position, workspace
  return made
end
local V = Vector3.new
part("Wall", V(20, 10, 0), V(2, 20, 30))
part("Button", V(40, 0.25, 0), V(4, 0.5, 4))
part("Stage", V(70, 2.5, 0), V(12, 5, 12))
part("Tower", V(0, 15, 60), V(10, 30, 10))
part("Rock", V(0, 2, -40), V(4, 4, 4), "MeshPart")
part("Crate", V(-30, 20, 0), V(2, 2, 2)).Anchored = false
local script = Instance.new("Script", workspace.Button)
script.Source = 'script.Parent.Touched:Connect(function(hit) script.Parent:SetAttribute("By", hit.Parent.Name) end)'`;

const studlink = sharedPlace();
const text = async (name: string, args: object) => (await studlink.request(name, args)).text;
beforeAll(() => studlink.runLuau({ code: COURSE }));

describe("raycast", () => {
  it("gives one hit in a line, and many in a table", async () => {
    expect(await text("raycast", { origin: [10, 5, 0], to: [50, 5, 0] })).toBe(
      "Workspace.Wall Part position=[19,5,0] normal=[-1,0,0] distance=9 material=Plastic",
    );
    const rays = [
      [70, 50, 0],
      [9000, 50, 0],
      [0, 50, -40],
    ].map((origin) => ({ origin }));
    const table = await text("raycast", { rays });
    expect(table).toContain("1\tWorkspace.Stage Part\t[70,5,0]");
    expect(table).toContain("3\tWorkspace.Rock MeshPart (approximate)");
    expect(table).toContain("2 of 3 rays hit");
  });

  it("filters, and scales a direction", async () => {
    const { hits } = await studlink.raycast({ origin: [70, 50, 0], include: "Workspace", exclude: "Workspace.Stage" });
    expect(hits[0].instance.name).toBe("Baseplate");
    expect(await text("raycast", { origin: [10, 5, 0], direction: [1, 0, 0] })).toBe("no hit");
    expect(await text("raycast", { origin: [10, 5, 0], direction: [1, 0, 0], distance: 10 })).toContain("Wall");
  });

  it("names what is wrong with a call", async () => {
    await expect(studlink.raycast({})).rejects.toThrow("origin or rays");
    await expect(studlink.raycast({ origin: [0, 0, 0], to: [0, 0, 0] })).rejects.toThrow("no length");
    await expect(studlink.raycast({ origin: [0, 0, 0], collision_group: "Nope" })).rejects.toThrow("not registered");
  });
});

describe("spatial_query", () => {
  it("lists the nearest first, in pages", async () => {
    const query = { target: "Workspace.Button", radius: 30, exclude: "Workspace.Baseplate", limit: 1 };
    const first = await studlink.spatialQuery(query);
    expect(first).toMatchObject({ total: 2, cursor: 1, parts: [{ instance: { name: "Wall" }, distance: 19 }] });
    expect((await studlink.spatialQuery({ ...query, cursor: 1 })).parts?.[0].instance.name).toBe("Stage");
  });

  it("turns a box, and measures an instance", async () => {
    const box = { center: [40, 3, 0], size: [2, 2, 60] };
    expect(await text("spatial_query", box)).toBe("no parts");
    expect((await studlink.spatialQuery({ ...box, rotation: [0, 90, 0] })).total).toBe(2);
    expect(await text("spatial_query", { target: "Workspace.Stage" })).toBe(
      "center=[70,2.5,0] size=[12,5,12] min=[64,0,-6] max=[76,5,6]",
    );
  });
});

describe("character_move", () => {
  let started: string;
  beforeAll(async () => {
    await expect(studlink.characterMove({})).rejects.toThrow("no client");
    started = await text("play_start", { seed: 1 });
  });

  it("follows a start that names the loose parts", () => {
    expect(started).toContain('the loose part "Workspace.Crate"');
  });

  it("walks around a wall onto a part, which the server sees", async () => {
    expect(await text("character_move", { target: "Workspace.Button" })).toMatch(/^arrived after/);
    const { values } = await studlink.runLuau({ studio: "server", code: 'return workspace.Button:GetAttribute("By")' });
    expect(values).toEqual(["Player1"]);
  });

  it("jumps up where the path says", async () => {
    const result = await studlink.characterMove({ position: [70, 5, 0] });
    expect(result).toMatchObject({ outcome: "arrived", floor: { name: "Stage" } });
  });

  it("says what was in the way", async () => {
    const blocked = await studlink.characterMove({ position: [0, 0, 0], direct: true });
    expect(blocked).toMatchObject({ outcome: "blocked", obstacle: { name: "Wall" } });
    const unreachable = await studlink.characterMove({ position: [0, 30, 60] });
    expect(unreachable).toMatchObject({ outcome: "no_path", obstacle: { name: "Tower" } });
    expect(await studlink.characterMove({ position: [-500, 0, 60], seconds: 1 })).toMatchObject({
      outcome: "out_of_time",
    });
  });

  it("teleports, jumps, and keeps back from an edge", async () => {
    const placed = await studlink.characterMove({ action: "teleport", target: "Workspace.Tower" });
    expect(placed).toMatchObject({ position: [0, 33, 60], floor: { name: "Tower" }, speed: 0 });
    expect((await studlink.characterMove({ action: "jump" })).state).toBe("Freefall");
    await studlink.characterMove({ action: "teleport", position: [1010, 0, 0] });
    expect(await studlink.characterMove({ position: [1100, 0, 0] })).toMatchObject({
      reason: "there is no ground ahead",
      health: 100,
    });
  });

  it("leaves the keyboard to walk the player where the camera looks, and jumps", async () => {
    await studlink.characterMove({ action: "teleport", position: [200, 0, 200] });
    const hold = (key: string, isDown: boolean) =>
      studlink.runLuau({
        studio: "client",
        undo: false,
        code: `game:GetService("UserInputService"):CreateVirtualInput():SendKey(${isDown}, Enum.KeyCode.${key})`,
      });
    await studlink.runLuau({
      studio: "client",
      code: "workspace.CurrentCamera.CFrame = CFrame.Angles(0, math.pi / 2, 0)",
    });
    expect((await hold("W", true)).error).toBeUndefined();
    await studlink.playWait({ seconds: 1 });
    await hold("Space", true);
    const { position, state } = await studlink.characterMove({});
    expect([state, Math.round(position[0] / 4) * 4, position[2]]).toEqual(["Freefall", 184, 200]);
  });
});
