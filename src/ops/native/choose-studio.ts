import { StudlinkError } from "../../core/errors.js";
import type { NativeStudio } from "../../host/studio/studio-mcp.js";

interface Choice extends NativeStudio {
  /** No other window had its name, so the name alone finds it again after its id has changed. */
  isNameUnique: boolean;
}

/** Keeps each caller with the Studio window that it first used, under StudioMCP's changing ids. */
export class StudioChoices {
  readonly #byCaller = new Map<string, Choice>();

  choose(callerId: string, studios: NativeStudio[], selector: string | undefined): NativeStudio {
    if (studios.length === 0) {
      throw new StudlinkError("no_studio", "No Studio is connected to StudioMCP.", {
        hint: "In Studio, turn on Assistant > Manage MCP Servers > Enable Studio as MCP server.",
      });
    }
    const earlier = this.#byCaller.get(callerId);
    const own = earlier && findAgain(earlier, studios);
    const chosen = selector === undefined ? (own ?? onlyStudio(studios, earlier)) : namedStudio(studios, selector);
    const kept = own ?? chosen;
    this.#byCaller.set(callerId, {
      ...kept,
      isNameUnique: studios.filter(({ name }) => name === kept.name).length === 1,
    });
    return chosen;
  }
}

function findAgain(earlier: Choice, studios: NativeStudio[]): NativeStudio | undefined {
  const namesakes = studios.filter(({ name }) => name === earlier.name);
  const same = namesakes.find(({ id }) => id === earlier.id);
  return same ?? (earlier.isNameUnique && namesakes.length === 1 ? namesakes[0] : undefined);
}

function onlyStudio(studios: NativeStudio[], earlier: Choice | undefined): NativeStudio {
  if (earlier)
    throw mustName("no_studio", `Your Studio, ${JSON.stringify(earlier.name)}, is no longer there.`, studios);
  if (studios.length > 1) throw mustName("ambiguous", "Several Studios are open.", studios);
  return studios[0];
}

function namedStudio(studios: NativeStudio[], selector: string): NativeStudio {
  const wanted = selector.toLowerCase();
  const exact = studios.filter(({ id, name }) => id === selector || name.toLowerCase() === wanted);
  const matches =
    exact.length > 0
      ? exact
      : studios.filter(({ id, name }) => id.startsWith(selector) || name.toLowerCase().includes(wanted));
  if (matches.length === 1) return matches[0];
  throw mustName(
    matches.length > 1 ? "ambiguous" : "not_found",
    `${JSON.stringify(selector)} fits ${matches.length} Studios.`,
    studios,
  );
}

function mustName(code: StudlinkError["code"], message: string, studios: NativeStudio[]): StudlinkError {
  const list = studios.map(({ id, name }) => `${id} ${JSON.stringify(name)}`).join(", ");
  return new StudlinkError(code, message, { hint: `Name one with studio: ${list}.` });
}
