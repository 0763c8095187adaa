import { defineClass } from "../../registry.js";

for (const className of ["IntConstrainedValue", "DoubleConstrainedValue"]) {
  defineClass(className, {
    properties: {
      Value: {
        adjust: (self, value: number) =>
          Math.min(Math.max(Number(value), Number(self.get("MinValue"))), Number(self.get("MaxValue"))),
      },
    },
  });
}
