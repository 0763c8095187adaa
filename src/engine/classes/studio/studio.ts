import type { Color3 } from "../../../core/values.js";
import type { Instance } from "../../instances/instance.js";
import { attached, defineClass } from "../../registry.js";
import { DEFAULT_TIMEOUT_SECONDS } from "../../scheduler/scheduler.js";
import { documentsOf } from "./script-editor-service.js";

/** The engine's own theme is white text on dark grey, but for these. */
const THEME_COLORS: Readonly<Record<string, Color3>> = {
  Button: [0.25, 0.25, 0.25],
  DialogMainButton: [0, 0.5, 0.85],
  InputFieldBackground: [0.13, 0.13, 0.13],
  DimmedText: [0.65, 0.65, 0.65],
};

const themeOf = attached((studio: Instance) => studio.world.create("StudioTheme", undefined, "Headless"));

defineClass("Studio", {
  properties: {
    Theme: { get: themeOf },
    ScriptTimeoutLength: { get: () => DEFAULT_TIMEOUT_SECONDS },
  },
});

defineClass("StudioTheme", {
  methods: {
    GetColor: (_, color: string): Color3 =>
      THEME_COLORS[color] ?? (color.endsWith("Text") ? [1, 1, 1] : [0.18, 0.18, 0.18]),
  },
});

defineClass("StudioService", {
  properties: { ActiveScript: { get: ({ world }) => [...documentsOf(world).keys()].at(-1) } },
  // Nobody is signed in.
  methods: { GetUserId: () => 0 },
});
