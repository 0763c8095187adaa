import { secondsOfDay, skyDirection, timeOfDay } from "../../../core/time-of-day.js";
import type { Vector3 } from "../../../core/values.js";
import type { Instance } from "../../instances/instance.js";
import { defineClass } from "../../registry.js";

function secondsAfterMidnight(lighting: Instance): number {
  return secondsOfDay(lighting.get("TimeOfDay"));
}

function direction(lighting: Instance, risingHour: number): Vector3 {
  return skyDirection(secondsAfterMidnight(lighting), lighting.get("GeographicLatitude"), risingHour);
}

defineClass("Lighting", {
  properties: {
    TimeOfDay: { adjust: (_, text: string) => timeOfDay(secondsOfDay(text)) },
    ClockTime: {
      follows: ["TimeOfDay"],
      get: (self) => Math.fround(secondsAfterMidnight(self) / 3600),
      set: (self, hours: number) => self.set("TimeOfDay", timeOfDay(hours * 3600)),
    },
  },
  methods: {
    GetSunDirection: (self) => direction(self, 6),
    GetMoonDirection: (self) => direction(self, 18),
    GetMoonPhase: () => 0.75,
    GetMinutesAfterMidnight: (self) => secondsAfterMidnight(self) / 60,
    SetMinutesAfterMidnight: (self, minutes: number) => self.set("TimeOfDay", timeOfDay(minutes * 60)),
  },
});
