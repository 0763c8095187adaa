import { addressOf } from "../../addresses/write";
import { clickObject } from "../../input/clicking";
import { BUTTONS, dwell, pressKeys, readyDevice, send } from "../../input/devices";
import { findControl } from "../../input/finding";
import { describeBox } from "../../input/keys";
import { fail } from "../../runtime/failure";
import { handler } from "../../runtime/handler";

const UserInputService = game.GetService("UserInputService");

export default handler("input_text", ({ text, target, submit }, call) => {
  const device = readyDevice(call);
  const box = target === undefined ? UserInputService.GetFocusedTextBox() : findControl(call, target);
  if (box === undefined) return fail("refused", "No TextBox has the focus.", "Give one as target, or press keys.");
  if (!box.IsA("TextBox")) return fail("bad_input", `${addressOf(box)} is a ${box.ClassName}, not a TextBox.`);
  if (!box.TextEditable) fail("refused", `${addressOf(box)} has TextEditable = false.`);
  if (!box.IsFocused()) clickObject(call, device, box, BUTTONS.left, 1);
  if (!box.IsFocused()) fail("failed", `${addressOf(box)} did not keep the focus.`);
  send(() => device.SendTextInput(text));
  dwell(call);
  // Before Return, at which many games clear the box.
  const typed = describeBox(box);
  if (submit) pressKeys(call, device, [Enum.KeyCode.Return]);
  return typed;
});
