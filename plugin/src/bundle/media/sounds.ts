import { addTo } from "../instances/lists";
import type { Call } from "../runtime/handler";
import { instancesOf } from "./asset-ids";

export type Playable = Sound | AudioPlayer;

export function loops(sound: Instance): boolean {
  return sound.IsA("Sound") ? sound.Looped : sound.IsA("AudioPlayer") && sound.Looping;
}

/** Its Volume times that of each group above it. */
export function heardVolume(sound: Playable): number {
  let volume = sound.Volume;
  let group: Instance | undefined = sound.IsA("Sound") ? sound.SoundGroup : undefined;
  while (group?.IsA("SoundGroup")) {
    volume *= group.Volume;
    group = group.Parent;
  }
  return volume;
}

/** The wires of the whole place, since a wire may be anywhere. */
export class Wiring {
  private readonly bySource = new Map<Instance, Wire[]>();

  constructor(call: Call) {
    for (const wire of instancesOf(undefined, ["Wire"], call)) {
      if (wire.SourceInstance !== undefined) addTo(this.bySource, wire.SourceInstance, wire);
    }
  }

  wiresFrom(source: Instance): Wire[] {
    return this.bySource.get(source) ?? [];
  }

  /** All that the signal of `source` reaches, nearest first. */
  downstreamOf(source: Instance): Instance[] {
    const reached = [source];
    let index = 0;
    // A counted loop would read the size only once.
    while (index < reached.size()) {
      for (const { TargetInstance: target } of this.wiresFrom(reached[index++])) {
        if (target?.IsDescendantOf(game) && !reached.includes(target)) reached.push(target);
      }
    }
    reached.shift();
    return reached;
  }
}

export function isOutput(instance: Instance): boolean {
  return instance.IsA("AudioDeviceOutput") || instance.IsA("AudioEmitter");
}
