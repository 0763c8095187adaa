import type { PlayRequest } from "../messages.js";
import { attached } from "../registry.js";
import type { Value } from "../values.js";
import type { World } from "../world.js";
import { MAX_PLAYERS, Playtest, type Preparation } from "./playtest.js";

/** Studio's Play and Stop buttons: one test at a time for a place. */
export class Launcher {
  current: Playtest | undefined;
  /** For the next test only. */
  preparation: Preparation | undefined;

  constructor(private readonly edit: World) {}

  start({ mode, players = 1 }: PlayRequest, args?: Value): Playtest {
    const { preparation } = this;
    this.preparation = undefined;
    if (this.current) throw new Error("A test is already running");
    if (mode === "multiplayer" && !(players >= 1 && players <= MAX_PLAYERS))
      throw new Error(`numPlayers must be between 1 and ${MAX_PLAYERS}`);
    const counts = { run: 0, play: 1, multiplayer: Math.floor(players) };
    const test = new Playtest(this.edit, { mode, players: counts[mode], args, preparation });
    this.#show(test);
    test.endObservers.push(() => this.#show(undefined));
    return test;
  }

  #show(test: Playtest | undefined): void {
    const { edit } = this;
    this.current = test;
    edit.isInSoloTest = test !== undefined && test.mode !== "multiplayer";
    edit.post(() => edit.service("StudioTestService").notify("EditModeActive"));
  }
}

export const launcherOf: (edit: World) => Launcher = attached((edit: World) => new Launcher(edit));

/** The test that a world is part of, or that an edit world has started. */
export function runningTest(world: World): Playtest | undefined {
  return world.playtest ?? launcherOf(world).current;
}
