import { host } from "../host";
import { contentOf, idOf } from "./asset-ids";
import { type Preview, Previews } from "./previews";
import { heardVolume, loops, type Playable } from "./sounds";

/** In edit mode a Sound is heard only under a plugin's widget. */
function stage(): Instance {
  return host.keep("sound-stage", () =>
    host.plugin.CreateDockWidgetPluginGuiAsync(
      "StudlinkSounds",
      new DockWidgetPluginGuiInfo(Enum.InitialDockState.Float, false, true, 10, 10, 10, 10),
    ),
  );
}

/** Sounds a copy, so that the place is not changed. */
export class SoundPreview implements Preview {
  readonly copy: Sound;
  private hasEnded = false;

  constructor(original: Playable) {
    const copy = new Instance("Sound");
    copy.SoundId = contentOf(idOf(original));
    copy.Volume = heardVolume(original);
    copy.PlaybackSpeed = original.PlaybackSpeed;
    copy.Looped = loops(original);
    for (const child of original.GetChildren()) {
      if (child.IsA("SoundEffect") && child.Archivable) child.Clone().Parent = copy;
    }
    copy.Ended.Once(() => (this.hasEnded = true));
    copy.Parent = stage();
    copy.Play();
    this.copy = copy;
  }

  interval(): number {
    return 0.5;
  }

  advance(): boolean {
    return !this.hasEnded;
  }

  putBack(): void {
    this.copy.Stop();
    this.copy.Destroy();
  }
}

export const soundPreviews = new Previews<SoundPreview>("sounds");
