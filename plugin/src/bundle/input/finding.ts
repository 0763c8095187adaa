import { resolve } from "../addresses/resolve";
import { addressOf } from "../addresses/write";
import { fail } from "../runtime/failure";
import type { Call } from "../runtime/handler";
import { didYouMean } from "../values/near-names";
import { quote, readableText, trim } from "../values/text";
import { guiContainer, holdersOf, isTextObject, type TextObject, whyHidden } from "./screen";

const MOST_LISTED = 8;

function listed(items: string[]): string {
  const more = items.size() - MOST_LISTED;
  return items.filter((_, index) => index < MOST_LISTED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Children before deeper ones. Among several, those that can be seen. */
function guiNamed(container: Instance, name: string): Instance | undefined {
  const isNamed = (each: Instance): boolean => each.Name === name && each.IsA("GuiBase2d");
  let found = container.GetChildren().filter(isNamed);
  if (found.isEmpty()) found = container.GetDescendants().filter(isNamed);
  const shown = found.filter((each) => each.IsA("GuiObject") && whyHidden(each) === undefined);
  if (!shown.isEmpty()) found = shown;
  if (found.size() <= 1) return found[0];
  return fail(
    "ambiguous",
    `${found.size()} GUI objects are named ${quote(name)}: ${listed(found.map(addressOf))}.`,
    "Give one as target.",
  );
}

function failUnknown(container: Instance, name: string): never {
  const names = container.GetDescendants().map((each) => each.Name);
  const hint = didYouMean(name, names) ?? "gui_snapshot lists what is there. To click by what it says, give text.";
  return fail("not_found", `Nothing in ${addressOf(container)} is named ${quote(name)}.`, hint);
}

/** An address may start at the name of anything in the player's GUI. StarterGui means the player's copy. */
export function resolveOnScreen(address: string): Instance {
  const container = guiContainer();
  return resolve(address.gsub("^game%.", "")[0], (name) => {
    if (name === "StarterGui" || name === "PlayerGui") return container;
    if (name === "LocalPlayer") return container.Parent;
    const isOrdinary = game.FindFirstChild(name) !== undefined || name === "workspace" || name === "game";
    if (isOrdinary || name.match("^[@$]")[0] !== undefined) return undefined;
    return guiNamed(container, name) ?? container.FindFirstChild(name) ?? failUnknown(container, name);
  });
}

/** An empty TextBox shows its placeholder. */
export function shownText(object: TextObject): string {
  return readableText(object.IsA("TextBox") && object.Text === "" ? object.PlaceholderText : object.ContentText);
}

function plain(text: string): string {
  return trim(text.lower().gsub("%s+", " ")[0]);
}

export function isControl(instance: Instance): boolean {
  return instance.IsA("GuiButton") || instance.IsA("TextBox");
}

/** A label or icon inside a button stands for the button. */
function controlOf(object: GuiObject): GuiObject {
  return ([object, ...holdersOf(object)].find(isControl) as GuiObject | undefined) ?? object;
}

function findByText(call: Call, scope: Instance, text: string): GuiObject {
  const wanted = plain(text);
  const texts = [scope, ...scope.GetDescendants()].filter(isTextObject);
  // The lower the better: visible before hidden, then a control before a mere label, then whole before part.
  let bestRank = math.huge;
  let best: GuiObject[] = [];
  for (const object of texts) {
    call.pace();
    const said = plain(shownText(object));
    if (said.find(wanted, 1, true)[0] === undefined) continue;
    const control = controlOf(object);
    const rank = (whyHidden(object) === undefined ? 0 : 4) + (isControl(control) ? 0 : 2) + (said === wanted ? 0 : 1);
    if (rank < bestRank) [bestRank, best] = [rank, []];
    if (rank === bestRank && !best.includes(control)) best.push(control);
  }
  if (best.size() > 1) {
    const state = bestRank >= 4 ? "hidden " : "";
    fail(
      "ambiguous",
      `${best.size()} ${state}objects say ${quote(text)}: ${listed(best.map(addressOf))}.`,
      "Give one as target.",
    );
  }
  if (best.size() === 1) return best[0];
  const offered = texts.filter(
    (object) => isControl(controlOf(object)) && shownText(object) !== "" && whyHidden(object) === undefined,
  );
  const hint = offered.isEmpty()
    ? "No button with text is visible."
    : `Visible: ${listed(offered.map((object) => quote(shownText(object))))}.`;
  return fail("not_found", `Nothing in ${addressOf(scope)} says ${quote(text)}.`, hint);
}

export function findControl(call: Call, target: string | undefined, text?: string): GuiObject {
  const found = target === undefined ? guiContainer() : resolveOnScreen(target);
  if (text !== undefined) return findByText(call, found, text);
  if (found.IsA("GuiObject")) return controlOf(found);
  return fail(
    "bad_input",
    `${addressOf(found)} is a ${found.ClassName}, not a GUI object.`,
    "input_mouse clicks on parts.",
  );
}
