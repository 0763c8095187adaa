import type { Instance } from "../../instances/instance.js";
import { attached, defineClass } from "../../registry.js";

const countsOf = attached((_: Instance) => ({ tests: 0, error: 0, warn: 0 }));

function report(self: Instance, level: "error" | "warn", text: string): void {
  countsOf(self)[level]++;
  self.world.log(level, `TestService: ${text}`);
}

function checking(level: "error" | "warn"): (self: Instance, holds: boolean, text: string) => void {
  return (self, holds, text) => {
    countsOf(self).tests++;
    if (!holds) report(self, level, `check ${text} failed`);
  };
}

defineClass("TestService", {
  properties: {
    TestCount: { get: (self) => countsOf(self).tests },
    ErrorCount: { get: (self) => countsOf(self).error },
    WarnCount: { get: (self) => countsOf(self).warn },
  },
  methods: {
    Message: ({ world }, text: string) => world.log("info", `TestService: ${text}`),
    Checkpoint: ({ world }, text: string) => world.log("info", `TestService: checkpoint ${text}`),
    Error: (self, text: string) => report(self, "error", text),
    Fail: (self, text: string) => report(self, "error", text),
    Check: checking("error"),
    Require: checking("error"),
    Warn: checking("warn"),
  },
});
