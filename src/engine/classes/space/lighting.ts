import { timeOfDay } from "../../../core/time-of-day.js";
import type { Vector3 } from "../../../core/values.js";
import type { Instance } from "../../instances/instance.js";
import { defineClass } from "../../registry.js";

function secondsOf(timeOfDay: string): number {
  const [hours = 0, minutes = 0, seconds = 0] = timeOfDay.split(":").map(Number);
  return hours * 3600 + minutes * 60 + seconds;
}

function secondsAfterMidnight(lighting: Instance): number {
  return secondsOf(lighting.get("TimeOfDay"));
}

const EARTH_TILT_DEGREES = 23.5;

/** The sun rises at 6:00 along +X, and the moon twelve hours later. */
function skyDirection(lighting: Instance, risingHour: number): Vector3 {
  const turn = (secondsAfterMidnight(lighting) / 3600 - risingHour) * (Math.PI / 12);
  const tilt = (lighting.get<number>("GeographicLatitude") - EARTH_TILT_DEGREES) * (Math.PI / 180);
  return [Math.cos(tilt) * Math.cos(turn), Math.cos(tilt) * Math.sin(turn), Math.sin(tilt)];
}

defineClass("Lighting", {
  properties: {
    TimeOfDay: { adjust: (_, text: string) => timeOfDay(secondsOf(text)) },
    ClockTime: {
      follows: ["TimeOfDay"],
      get: (self) => Math.fround(secondsAfterMidnight(self) / 3600),
      set: (self, hours: number) => self.set("TimeOfDay", timeOfDay(hours * 3600)),
    },
  },
  methods: {
    GetSunDirection: (self) => skyDirection(self, 6),
    GetMoonDirection: (self) => skyDirection(self, 18),
    GetMoonPhase: () => 0.75,
    GetMinutesAfterMidnight: (self) => secondsAfterMidnight(self) / 60,
    SetMinutesAfterMidnight: (self, minutes: number) => self.set("TimeOfDay", timeOfDay(minutes * 60)),
  },
});
