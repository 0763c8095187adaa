import { expect, it, onTestFinished } from "vitest";
import { startDesk } from "../support/playtest.js";

it("walks a character where time runs freely, as in Studio", async () => {
  const desk = await startDesk();
  onTestFinished(desk.close);
  const { studlink } = await desk.openStudio();
  expect((await studlink.playStart({})).simulated).toBe(false);
  const { outcome, position } = await studlink.characterMove({ position: [20, 0, 0] });
  expect(outcome).toBe("arrived");
  expect(Math.hypot(position[0] - 20, position[2])).toBeLessThan(2);
});
