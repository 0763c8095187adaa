import { handler } from "../../runtime/handler";

export default handler("play_roll", () => ({
  players: game
    .GetService("Players")
    .GetPlayers()
    .map(({ Name, UserId }) => ({ name: Name, userId: UserId })),
}));
