import { pressKeys, readyDevice } from "../../input/devices";
import { describeBox, keyNamed } from "../../input/keys";
import { handler } from "../../runtime/handler";

export default handler("input_keys", ({ keys: names, seconds, count }, call) => {
  const keys = names.map(keyNamed);
  const device = readyDevice(call);
  const box = game.GetService("UserInputService").GetFocusedTextBox();
  for (const _ of $range(1, count)) pressKeys(call, device, keys, seconds);
  return { keys: keys.map((key) => key.Name), ...describeBox(box) };
});
