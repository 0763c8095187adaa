import { handler } from "../../runtime/handler";

const ANSWER_SECONDS = 5;
const NO_ACCESS = ["studio access to apis is not allowed", "studioaccesstoapisnotallowed", "must publish this place"];

// A plugin cannot read the setting, so it reads a key that does not exist. Only a plain refusal counts as safe.
export default handler("play_live_data", (_args, call) => {
  const placeId = game.PlaceId;
  if (placeId === 0 && game.GameId === 0) return { isReachable: false, placeId };
  let isRefused: boolean | undefined;
  task.spawn(() => {
    const [isRead, thrown] = pcall(() => game.GetService("DataStoreService").GetDataStore("Studlink").GetAsync("none"));
    const message = tostring(thrown).lower();
    isRefused = !isRead && NO_ACCESS.some((words) => message.find(words, 1, true)[0] !== undefined);
  });
  const limit = os.clock() + ANSWER_SECONDS;
  while (isRefused === undefined && os.clock() < limit) {
    call.checkAlive();
    task.wait();
  }
  return { isReachable: isRefused !== true, placeId };
});
