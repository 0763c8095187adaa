import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf, StudlinkError } from "../../core/errors.js";
import type { Computer } from "../computer.js";

const TIMEOUT_MS = 10_000;
const STUDIO_TITLE = / - Roblox Studio$|^Roblox Studio$/;

type Run = (program: string, ...args: string[]) => Promise<string>;

interface Window {
  id: string;
  title: string;
}

/** How one kind of desktop lists windows that may be Studio's, and raises one. */
interface Desktop {
  list(run: Run): Promise<Window[]>;
  raise(run: Run, window: Window): Promise<unknown>;
}

/** Lines of an id, a space and a title. */
function windowsIn(text: string): Window[] {
  return Array.from(text.matchAll(/^(\d+) (.*)$/gm), ([, id, title]) => ({ id, title }));
}

function powerShell(run: Run, script: string): Promise<string> {
  const encoded = Buffer.from(`[Console]::OutputEncoding = [Text.Encoding]::UTF8; ${script}`, "utf16le").toString(
    "base64",
  );
  return run("powershell.exe", "-NoProfile", "-NonInteractive", "-EncodedCommand", encoded);
}

const WINDOWS: Desktop = {
  list: async (run) =>
    windowsIn(
      await powerShell(
        run,
        `Get-Process | Where-Object ProcessName -eq RobloxStudioBeta | ForEach-Object { "$($_.MainWindowHandle) $($_.MainWindowTitle)" }`,
      ),
    ),
  // SetForegroundWindow is refused to a background process. This call is not, and it restores a minimised window too.
  raise: (run, { id }) =>
    powerShell(
      run,
      `(Add-Type -PassThru -Name Focus -MemberDefinition '[DllImport("user32.dll")] public static extern void SwitchToThisWindow(IntPtr window, bool restore);')::SwitchToThisWindow([IntPtr]${id}, $true)`,
    ),
};

function systemEvents(run: Run, script: string): Promise<string> {
  return run("osascript", "-l", "JavaScript", "-e", `const { processes } = Application("System Events"); ${script}`);
}

const MACOS: Desktop = {
  list: async (run) =>
    windowsIn(
      await systemEvents(
        run,
        `processes.whose({ name: "RobloxStudio" })().flatMap((each) => each.windows.name().map((title) => each.unixId() + " " + title)).join("\\n")`,
      ),
    ),
  raise: (run, { id }) =>
    systemEvents(
      run,
      `const studio = processes.whose({ unixId: ${id} })[0]; studio.frontmost = true; studio.windows().forEach((each) => { try { each.attributes.AXMinimized.value = false; } catch {} })`,
    ),
};

const HYPRLAND: Desktop = {
  async list(run) {
    const clients: { address: string; title: string }[] = JSON.parse(await run("hyprctl", "clients", "-j"));
    return clients.map(({ address, title }) => ({ id: address, title }));
  },
  raise: (run, { id }) => run("hyprctl", "dispatch", "focuswindow", `address:${id}`),
};

const X11: Desktop = {
  async list(run) {
    const ids = (await run("xdotool", "search", "--name", "Roblox Studio$")).match(/\d+/g) ?? [];
    return Promise.all(ids.map(async (id) => ({ id, title: (await run("xdotool", "getwindowname", id)).trimEnd() })));
  },
  raise: (run, { id }) => run("xdotool", "windowmap", id, "windowactivate", id),
};

function desktopOf({ platform, env }: Computer): Desktop {
  if (platform === "win32") return WINDOWS;
  if (platform === "darwin") return MACOS;
  if (env.HYPRLAND_INSTANCE_SIGNATURE) return HYPRLAND;
  if (env.DISPLAY) return X11;
  throw new Error("neither Hyprland nor X11 is running");
}

/** Restores and raises Studio's windows: those with the place's name in their title, or else all. */
export async function bringStudioForward(placeName: string, computer: Computer, signal?: AbortSignal): Promise<void> {
  const options = { env: computer.env, timeout: TIMEOUT_MS, signal, windowsHide: true };
  const run: Run = async (program, ...args) => (await promisify(execFile)(program, args, options)).stdout;
  try {
    const desktop = desktopOf(computer);
    const all = (await desktop.list(run)).filter(({ title }) => STUDIO_TITLE.test(title));
    const named = all.filter(({ title }) => title.replace(STUDIO_TITLE, "").includes(placeName));
    if (all.length === 0) throw new Error("no window of Studio was found");
    for (const window of named.length > 0 ? named : all) await desktop.raise(run, window);
  } catch (error) {
    const cause = (error as { stderr?: string }).stderr?.trim() || messageOf(error);
    const permission =
      computer.platform === "darwin" ? " macOS must allow this terminal under Privacy & Security > Accessibility." : "";
    throw new StudlinkError("failed", `Studio is minimised and could not be brought forward: ${cause}`, {
      hint: `Restore Studio's window and try again.${permission}`,
    });
  }
}
