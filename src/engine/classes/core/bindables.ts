import { defineClass } from "../../registry.js";
import type { Pending } from "../../scheduler/pending.js";
import type { Value } from "../../values.js";

defineClass("BindableEvent", {
  methods: { Fire: (self, ...values: Value[]) => self.fire("Event", ...values) },
});

defineClass("BindableFunction", {
  methods: { Invoke: (self, ...values: Value[]): Pending => self.invokeCallback("OnInvoke", values) },
});
