import type { UDim2 } from "../../../core/values.js";
import type { Instance } from "../../instances/instance.js";
import type { LuauFunction } from "../../luau-function.js";
import { defineClass } from "../../registry.js";
import { isTweening, Tween } from "../../tweens.js";
import { enumItem } from "../../values.js";

type Options = [direction?: string, style?: string, seconds?: number, overrides?: boolean, callback?: LuauFunction];

function tween(self: Instance, goals: Record<string, UDim2>, options: Options): boolean {
  const [direction = "Out", style = "Quad", seconds = 1, overrides = false, callback] = options;
  if (self.service === undefined) throw new Error("Can only tween objects in the workspace");
  if (!overrides && Object.keys(goals).some((property) => isTweening(self, property))) return false;
  Tween.start(self, { seconds, style, direction }, new Map(Object.entries(goals)), (isComplete) =>
    callback?.spawn(enumItem("TweenStatus", isComplete ? "Completed" : "Canceled")),
  );
  return true;
}

defineClass("GuiObject", {
  methods: {
    TweenPosition: (self, Position: UDim2, ...options: Options) => tween(self, { Position }, options),
    TweenSize: (self, Size: UDim2, ...options: Options) => tween(self, { Size }, options),
    TweenSizeAndPosition: (self, Size: UDim2, Position: UDim2, ...options: Options) =>
      tween(self, { Size, Position }, options),
  },
});
