import { query } from "../../addresses/children";
import { refOf } from "../../addresses/refs";
import { resolve } from "../../addresses/resolve";
import { host } from "../../host";
import { handler } from "../../runtime/handler";
import { viewportSize } from "../../ui/emulator";

function defaultContainer(): Instance {
  const playerGui =
    host.role === "client" ? game.GetService("Players").LocalPlayer.FindFirstChildOfClass("PlayerGui") : undefined;
  return playerGui ?? game.GetService("StarterGui");
}

export default handler("screen_guis", ({ target, disabledToo }) => {
  const start = target === undefined ? defaultContainer() : resolve(target);
  const own = start.IsA("ScreenGui") ? start : start.FindFirstAncestorWhichIsA("ScreenGui");
  const isTopmost = (gui: Instance): boolean => gui.FindFirstAncestorWhichIsA("ScreenGui") === undefined;
  const guis = own
    ? [own]
    : query(start, `ScreenGui[Archivable = true]${disabledToo ? "" : "[Enabled = true]"}`).filter(isTopmost);
  const { X, Y } = viewportSize();
  return { refs: guis.map((gui) => `@${refOf(gui)}`), width: X, height: Y };
});
