import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StudlinkError } from "../../core/errors.js";
import type { Computer } from "../computer.js";
import {
  causeOf,
  type DesktopName,
  desktopNameOf,
  powerShell,
  type Run,
  runnerFor,
  studioWindows,
  type Window,
} from "./desktops.js";

/** Writes a PNG of one window. */
type Photograph = (run: Run, window: Window, path: string) => Promise<unknown>;

/** For a window that has just been raised to draw itself. */
const REDRAW_MS = 300;

const WINDOW_CALLS = `
[DllImport("user32.dll")] public static extern bool SetProcessDPIAware();
[DllImport("user32.dll")] public static extern bool IsIconic(IntPtr window);
[DllImport("user32.dll")] public static extern bool ShowWindow(IntPtr window, int command);
[DllImport("user32.dll")] public static extern bool GetClientRect(IntPtr window, [Out] int[] edges);
[DllImport("user32.dll")] public static extern bool PrintWindow(IntPtr window, IntPtr context, uint flags);`;

/** PrintWindow sees a covered window but not a minimised one, which is shown without the focus and minimised again. */
const onWindows: Photograph = (run, { id }, path) =>
  powerShell(
    run,
    `$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Drawing
$user = Add-Type -PassThru -Name Picture -MemberDefinition '${WINDOW_CALLS}'
$window = [IntPtr]${id}; [void]$user::SetProcessDPIAware(); $wasMinimised = $user::IsIconic($window)
if ($wasMinimised) { [void]$user::ShowWindow($window, 4); Start-Sleep -Milliseconds ${REDRAW_MS * 2} }
try {
  $edges = [int[]]::new(4); [void]$user::GetClientRect($window, $edges)
  $bitmap = [Drawing.Bitmap]::new($edges[2], $edges[3], [Drawing.Imaging.PixelFormat]::Format24bppRgb)
  $graphics = [Drawing.Graphics]::FromImage($bitmap)
  [void]$user::PrintWindow($window, $graphics.GetHdc(), 3); $graphics.ReleaseHdc()
  $path = [Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('${Buffer.from(path).toString("base64")}'))
  $bitmap.Save($path, [Drawing.Imaging.ImageFormat]::Png)
} finally { if ($wasMinimised) { [void]$user::ShowWindow($window, 7) } }`,
  );

/** On macOS a window's id is its process. This gives the number of that process's largest window on the screen. */
const macWindowNumber = (process: string): string => `ObjC.import("CoreGraphics");
const area = ({ kCGWindowBounds: { Width, Height } }) => Width * Height;
const [largest] = ObjC.deepUnwrap(ObjC.castRefToObject($.CGWindowListCopyWindowInfo(1, 0)))
  .filter((each) => each.kCGWindowOwnerPID === ${process} && each.kCGWindowLayer === 0).sort((a, b) => area(b) - area(a));
largest ? largest.kCGWindowNumber : ""`;

/** A covered window can be captured where it is. One on another Space is brought forward, and the user's app put back. */
const onMacos: Photograph = async (run, { id }, path) => {
  const script = async (code: string): Promise<string> =>
    (await run("osascript", "-l", "JavaScript", "-e", code)).trim();
  const processes = 'Application("System Events").processes';
  const activate = (process: string): Promise<string> =>
    script(`${processes}.whose({ unixId: ${Number(process)} })[0].frontmost = true`);
  const shoot = (number: string): Promise<string> => run("screencapture", "-x", "-o", "-t", "png", "-l", number, path);
  const shown = await script(macWindowNumber(id));
  if (shown !== "") return shoot(shown);
  const inFront = await script(`${processes}.whose({ frontmost: true })[0].unixId()`);
  try {
    await activate(id);
    await sleep(REDRAW_MS * 2);
    const number = await script(macWindowNumber(id));
    if (number === "") throw new Error("its window is minimised");
    return await shoot(number);
  } finally {
    await activate(inFront);
  }
};

/** grim copies a part of the screen, so Studio must be on top of that part. */
const onHyprland: Photograph = async (run, { id }, path) => {
  const active = async (): Promise<{ address?: string; at: number[]; size: number[] }> =>
    JSON.parse(await run("hyprctl", "activewindow", "-j"));
  const focus = (address: string): Promise<string> => run("hyprctl", "dispatch", "focuswindow", `address:${address}`);
  const before = await active();
  try {
    await focus(id);
    await run("hyprctl", "dispatch", "alterzorder", `top,address:${id}`);
    await sleep(REDRAW_MS * 2);
    const { address, at, size } = await active();
    if (address !== id) throw new Error("it would not come to the front");
    await run("grim", "-g", `${at.join(",")} ${size.join("x")}`, path);
  } finally {
    if (before.address !== undefined && before.address !== id) await focus(before.address);
  }
};

/** Without a compositor, the covered part of a window holds the pixels of another. */
const onX11: Photograph = async (run, { id }, path) => {
  await run("xdotool", "windowmap", id, "windowraise", id);
  await sleep(REDRAW_MS);
  await run("import", "-silent", "-window", id, `png24:${path}`);
};

const PHOTOGRAPHS: Record<DesktopName, Photograph> = {
  windows: onWindows,
  macos: onMacos,
  hyprland: onHyprland,
  x11: onX11,
};

const MACOS_PERMISSIONS =
  "In System Settings > Privacy & Security, allow the app that runs Studlink under Screen Recording and Accessibility, then restart that app and run `studlink hub stop`.";

function chosen(windows: Window[], title: string | undefined): Window {
  const matching = windows.filter((window) => window.title.toLowerCase().includes(title?.toLowerCase() ?? ""));
  if (matching.length === 1) return matching[0];
  const hint =
    windows.length > 0
      ? `Give part of one title: ${windows.map((window) => JSON.stringify(window.title)).join(", ")}`
      : undefined;
  if (matching.length > 1)
    throw new StudlinkError("ambiguous", `${matching.length} windows of Studio are open.`, { hint });
  throw new StudlinkError(
    "not_found",
    `No window of Studio was found${title ? ` with ${JSON.stringify(title)} in its title` : ""}.`,
    { hint },
  );
}

/** A PNG of the one Studio window whose title holds `title`. */
export async function photographStudio(
  title: string | undefined,
  computer: Computer,
  signal?: AbortSignal,
): Promise<{ png: Buffer; title: string }> {
  const run = runnerFor(computer, signal);
  const folder = await mkdtemp(join(tmpdir(), "studlink-"));
  try {
    // On X11 only the title is known, and a folder may be named so too. With a place open, Studio's is longer.
    const isCertain = ({ title }: Window): boolean => desktopNameOf(computer) !== "x11" || title !== "Roblox Studio";
    const window = chosen((await studioWindows(computer, run)).filter(isCertain), title);
    const path = join(folder, "window.png");
    await PHOTOGRAPHS[desktopNameOf(computer)](run, window, path);
    return { png: await readFile(path), title: window.title };
  } catch (error) {
    if (error instanceof StudlinkError) throw error;
    const hints: Partial<Record<NodeJS.Platform, string>> = {
      darwin: MACOS_PERMISSIONS,
      linux: "X11 needs xdotool and ImageMagick, and Hyprland needs grim. viewport_screenshot needs none of them.",
    };
    throw new StudlinkError("failed", `Studio's window could not be captured: ${causeOf(error)}`, {
      hint: hints[computer.platform],
    });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
