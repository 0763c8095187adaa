import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import which from "which";
import { photographStudio } from "../../src/host/studio/window-picture.js";
import { scratchFolder } from "../support/files.js";
import { newUser } from "../support/programs.js";
import { canStandIn, placeStandIn } from "../support/stand-ins.js";
import { pixelsOf } from "./support.js";

const TITLES = { 11: "Obby - Roblox Studio", 12: "Tycoon - Roblox Studio", 13: "Obby tips for Roblox Studio" };

function desktop(platform: NodeJS.Platform, variables = {}) {
  const home = scratchFolder();
  for (const program of ["powershell.exe", "osascript", "screencapture", "hyprctl", "grim"])
    placeStandIn(join(home, program), "window-picture.mjs");
  const [CALLS_FILE, PICTURE] = [join(home, "calls"), join(home, "picture")];
  writeFileSync(PICTURE, "pixels");
  const env = { PATH: home, WINDOW_TITLES: JSON.stringify(TITLES), CALLS_FILE, PICTURE, ...variables };
  return { computer: { platform, home, env }, calls: () => readFileSync(CALLS_FILE, "utf8").trim().split("\n") };
}

describe.skipIf(!canStandIn)("with stand-ins", () => {
  test.each([
    ["win32", {}, ["capture 11"]],
    ["darwin", {}, ["raise 11", "capture 7011", "raise 13"]],
    ["linux", { HYPRLAND_INSTANCE_SIGNATURE: "test" }, ["raise 11", "capture 11,20 800x600", "raise 13"]],
  ] as const)(
    "on %s only Studio's window is captured, and the app in front is put back",
    async (platform, variables, expected) => {
      const { computer, calls } = desktop(platform, variables);
      const { png, title } = await photographStudio("obby", computer);
      expect([png.toString(), title, calls()]).toEqual(["pixels", TITLES[11], expected]);
    },
  );

  test("it never guesses a window", async () => {
    const { computer } = desktop("win32");
    await expect(photographStudio(undefined, computer)).rejects.toMatchObject({ code: "ambiguous" });
    await expect(photographStudio("tips", computer)).rejects.toMatchObject({ code: "not_found" });
  });

  test("macOS explains its permission", async () => {
    const { computer, calls } = desktop("darwin", { DENIED: "1" });
    await expect(photographStudio("Obby", computer)).rejects.toMatchObject({
      hint: expect.stringContaining("Screen Recording"),
    });
    expect(calls().at(-1)).toBe("raise 13");
  });
});

const hasX11 = ["Xvfb", "xdotool", "import", "xlogo"].every((program) => which.sync(program, { nothrow: true }));

test.skipIf(!hasX11)("on X11, a real window is captured from under another", async () => {
  const server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "640x480x24", "-nolisten", "tcp", "-noreset"]);
  onTestFinished(() => void server.kill());
  const env = { PATH: process.env.PATH ?? "", DISPLAY: `:${String((await once(server.stdout, "data"))[0]).trim()}` };
  const open = async (title: string, geometry: string, color: string) => {
    const window = spawn("xlogo", ["-title", title, "-geometry", geometry, "-bg", color], { env });
    onTestFinished(() => void window.kill());
    await vi.waitFor(
      () => execFileSync("xdotool", ["search", "--onlyvisible", "--name", `^${title}$`], { env }),
      20_000,
    );
  };
  await open(TITLES[11], "300x200+20+20", "red");
  await open("Roblox Studio", "600x400+0+0", "blue");
  const user = await newUser();
  const { stdout } = await user.run(["screenshot"], { env });
  const picture = pixelsOf({ data: readFileSync(/^wrote (.*)$/m.exec(stdout)?.[1] ?? stdout, "base64") });
  expect([picture.width, picture.height, picture.hueAt(5, 100)]).toEqual([300, 200, "r"]);
});
