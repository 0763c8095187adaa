import { host } from "../../host";
import { simulation } from "../../playtest/simulation";
import { isStepped, waitUntil } from "../../playtest/time";
import { handler } from "../../runtime/handler";

/** A game may never spawn its players, so this wait ends. */
const CHARACTER_SECONDS = 5;

const Players = game.GetService("Players");

export default handler("play_ready", (_args, call) => {
  const isClient = host.role === "client";
  if (isClient) waitUntil(call, math.huge, () => game.IsLoaded() && Players.LocalPlayer !== undefined);
  const hasSpawned = ({ Character }: Player): boolean => Character?.Parent !== undefined;
  waitUntil(
    call,
    CHARACTER_SECONDS,
    () => !Players.CharacterAutoLoads || (isClient ? [Players.LocalPlayer] : Players.GetPlayers()).every(hasSpawned),
  );
  return { isStepped: isStepped(), unsimulated: isClient ? undefined : simulation?.DescribeUnsimulated() };
});
