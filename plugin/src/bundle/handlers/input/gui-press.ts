import { AddressWriter } from "../../addresses/write";
import { clickObject } from "../../input/clicking";
import { BUTTONS, readyDevice } from "../../input/devices";
import { findControl } from "../../input/finding";
import { handler } from "../../runtime/handler";

export default handler("gui_press", ({ target, text, button = "left", count = 1 }, call) => {
  const device = readyDevice(call);
  const object = findControl(call, target, text);
  // Before the click, which may destroy it.
  const clicked = new AddressWriter().summaryOf(object);
  const { point, notes } = clickObject(call, device, object, BUTTONS[button], count);
  return { clicked, position: [point.X, point.Y], notes };
});
