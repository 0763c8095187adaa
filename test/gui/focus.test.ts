import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { bringStudioForward } from "../../src/host/studio/focus.js";
import { scratchFolder } from "../support/files.js";
import { startDesk, valueIn } from "../support/playtest.js";
import { canStandIn, placeStandIn } from "../support/stand-ins.js";

const TITLES = { 11: "Obby - Roblox Studio", 12: "Tycoon - Roblox Studio", 13: "Obby tips for Roblox Studio" };

function desktop(platform: NodeJS.Platform, program: string, variables = {}, titles: object = TITLES) {
  const home = scratchFolder();
  placeStandIn(join(home, program), "desktop.mjs");
  const record = join(home, "raised");
  const env = { PATH: home, WINDOW_TITLES: JSON.stringify(titles), RAISED_FILE: record, ...variables };
  const raised = () => (existsSync(record) ? readFileSync(record, "utf8").trim().split("\n") : []);
  return { computer: { platform, home, env }, raised };
}

describe.skipIf(!canStandIn)("bringing Studio forward", () => {
  test.each([
    ["win32", "powershell.exe", {}],
    ["darwin", "osascript", {}],
    ["linux", "hyprctl", { HYPRLAND_INSTANCE_SIGNATURE: "test", DISPLAY: ":99" }],
    ["linux", "xdotool", { DISPLAY: ":99" }],
  ] as const)("on %s with %s raises only the place's window", async (platform, program, variables) => {
    const { computer, raised } = desktop(platform, program, variables);
    await bringStudioForward("Obby", computer);
    expect(raised()).toEqual(["11"]);
  });

  test("raises every Studio when no title has the name", async () => {
    const { computer, raised } = desktop("darwin", "osascript");
    await bringStudioForward("Place1", computer);
    expect(raised()).toEqual(["11", "12"]);
  });

  test("happens when a client draws nothing, and no input is sent to it", async () => {
    const { computer, raised } = desktop(process.platform, process.platform === "darwin" ? "osascript" : "xdotool");
    const desk = await startDesk();
    onTestFinished(desk.close);
    // The plugin listens to an event that never fires, as RenderStepped does not in a minimised window.
    const edit = (model: string) => model.replaceAll(".RenderStepped:Once(", ".ChildAdded:Once(");
    const { studlink } = await desk.openStudio({ edit });
    await studlink.playStart({});
    const variables = { ...computer.env, DISPLAY: ":99", HYPRLAND_INSTANCE_SIGNATURE: "" };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    onTestFinished(() => void vi.unstubAllEnvs());
    await expect(studlink.inputKeyboard({ keys: "Q" })).rejects.toThrow("not drawing the game");
    expect(raised()).toEqual(["11", "12"]);
    expect(
      await valueIn(studlink, "client", 'return game:GetService("UserInputService"):GetLastInputType().Name'),
    ).toBe("None");
  });

  test("says why it could not", async () => {
    await expect(bringStudioForward("Obby", desktop("darwin", "osascript", {}, {}).computer)).rejects.toThrow(
      "no window",
    );
    await expect(bringStudioForward("Obby", desktop("linux", "xdotool").computer)).rejects.toThrow(
      "neither Hyprland nor X11",
    );
  });
});
