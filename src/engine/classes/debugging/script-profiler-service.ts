import { Sampler } from "../../debugging/sampler.js";
import type { Instance } from "../../instances/instance.js";
import { attached, defineClass, notSimulated } from "../../registry.js";
import type { World } from "../../world.js";

const DEFAULT_FREQUENCY = 1000;
const MAX_FREQUENCY = 10_000;

const sessionOf = attached((_: World): { sampler?: Sampler } => ({}));

/** `player` is undefined for the server. */
function ownSession({ world }: Instance, player: Instance | undefined): { sampler?: Sampler } {
  if (player !== world.localPlayer) throw notSimulated("Profiling another DataModel than the caller's own");
  return sessionOf(world);
}

function start(self: Instance, player: Instance | undefined, frequency: number = DEFAULT_FREQUENCY): void {
  if (!(frequency >= 1 && frequency <= MAX_FREQUENCY))
    throw new Error(`The frequency must be from 1 to ${MAX_FREQUENCY}`);
  const session = ownSession(self, player);
  session.sampler = new Sampler(self.world);
  session.sampler.start(frequency);
}

function stop(self: Instance, player?: Instance): void {
  ownSession(self, player).sampler?.stop();
}

function requestData(self: Instance, player?: Instance): void {
  const json = (ownSession(self, player).sampler ?? new Sampler(self.world)).toJson();
  self.world.post(() => self.fire("OnNewData", player, json));
}

defineClass("ScriptProfilerService", {
  methods: {
    ServerStart: (self, frequency?: number) => start(self, undefined, frequency),
    ServerStop: (self) => stop(self),
    ServerRequestData: (self) => requestData(self),
    ClientStart: start,
    ClientStop: stop,
    ClientRequestData: requestData,
  },
});
