import { departures } from "../../playtest/departures";
import { handler } from "../../runtime/handler";

export default handler("play_roll", () => ({
  departures: departures.count,
  players: game
    .GetService("Players")
    .GetPlayers()
    .map(({ Name, UserId }) => ({ name: Name, userId: UserId })),
}));
