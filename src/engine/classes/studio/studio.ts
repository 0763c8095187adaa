import type { Color3 } from "../../../core/values.js";
import type { Instance } from "../../instances/instance.js";
import { attached, defineClass } from "../../registry.js";
import { DEFAULT_TIMEOUT_SECONDS } from "../../scheduler/scheduler.js";
import { documentsOf } from "./script-editor-service.js";

const themeOf = attached((studio: Instance) => studio.world.create("StudioTheme", undefined, "Headless"));

defineClass("Studio", {
  properties: {
    Theme: { get: themeOf },
    ScriptTimeoutLength: { get: () => DEFAULT_TIMEOUT_SECONDS },
  },
});

defineClass("StudioTheme", {
  methods: {
    /** The engine's own theme is white text on dark grey. */
    GetColor: (_, color: string): Color3 => (color.endsWith("Text") ? [1, 1, 1] : [0.18, 0.18, 0.18]),
  },
});

defineClass("StudioService", {
  properties: { ActiveScript: { get: ({ world }) => [...documentsOf(world).keys()].at(-1) } },
  // Nobody is signed in.
  methods: { GetUserId: () => 0 },
});
