/** Decided once, since a paused playtest is neither editing nor running. */
export const IS_EDIT: boolean = game.GetService("RunService").IsEdit();
