import { fail } from "../runtime/failure";
import { type Preview, Previews } from "./previews";
import { type Joint, jointsOf } from "./rigs";

const FRAME = 1 / 60;
const WARM_UP_FRAMES = 5;
const MOST_FADE_FRAMES = 120;
const LOAD_SECONDS = 10;
/** A track that reaches its end wraps around or stops. */
const SHORT_OF_END = 1e-4;

/** Poses a rig through its Animator, which nothing steps in edit mode but we. Part CFrames are never written. */
export class RigPreview implements Preview {
  time = 0;
  length = 0;
  loops = false;
  /** 0 holds the pose. */
  private speed = 0;
  private secondsLeft = math.huge;
  /** How many captures want the rig at rest. */
  private pauses = 0;
  private animator?: Animator;
  private track?: AnimationTrack;
  private readonly borrowed: Instance[] = [];
  private readonly transforms = new Map<Joint["instance"], CFrame>();

  constructor(
    private readonly rig: Instance,
    private readonly animation: Animation,
    /** Known for a sequence, where it may be 0. An asset's is known once it has loaded. */
    private readonly knownLength: number | undefined,
    private readonly isHeld: boolean,
  ) {}

  /** Yields until the clip has loaded. */
  load(): void {
    for (const { instance } of jointsOf(this.rig)) this.transforms.set(instance, instance.Transform);
    const controller = this.rig.FindFirstChildOfClass("Humanoid") ?? this.borrow("AnimationController", this.rig);
    const animator = this.borrow("Animator", controller);
    this.animator = animator;
    const track = animator.LoadAnimation(this.animation);
    this.track = track;
    for (let waited = 0; track.Length === 0 && this.knownLength !== 0; waited += task.wait()) {
      if (waited > LOAD_SECONDS)
        fail("failed", "The animation did not load.", "Check its id, and that this account may use it.");
    }
    if (this.track !== track) fail("cancelled", "The preview was ended while it loaded.");
    this.length = track.Length;
    this.loops = track.Looped;
    track.Looped = true;
    track.Play(0);
    for (const _ of $range(1, WARM_UP_FRAMES)) animator.StepAnimations(FRAME);
    track.AdjustSpeed(0);
  }

  show(time: number): void {
    this.time = time;
    if (this.track === undefined) return;
    this.track.TimePosition = math.max(math.min(time, this.length - SHORT_OF_END), 0);
    this.animator?.StepAnimations(0);
  }

  play(speed: number, seconds: number): void {
    this.speed = speed;
    this.secondsLeft = seconds;
  }

  interval(): number {
    return this.isHeld ? 0.5 : 0;
  }

  advance(seconds: number): boolean {
    if (this.speed > 0 && this.length > 0 && this.pauses === 0)
      this.show((this.time + seconds * this.speed) % this.length);
    this.secondsLeft -= seconds;
    return this.secondsLeft > 0 && this.rig.IsDescendantOf(game.GetService("Workspace"));
  }

  putBack(): void {
    const { animator, track } = this;
    this.animator = undefined;
    this.track = undefined;
    // The rig may have been deleted meanwhile, and what follows must still happen.
    pcall(() => {
      track?.AdjustSpeed(1);
      track?.Stop(0);
      for (const _ of $range(1, MOST_FADE_FRAMES)) {
        animator?.StepAnimations(FRAME);
        if (track === undefined || !animator?.GetPlayingAnimationTracks().includes(track)) break;
      }
    });
    for (const [joint, transform] of this.transforms) joint.Transform = transform;
    pcall(() => animator?.StepAnimations(FRAME));
    track?.Destroy();
    for (const instance of this.borrowed) instance.Destroy();
    this.borrowed.clear();
    this.transforms.clear();
  }

  pause(): void {
    if (++this.pauses === 1) this.putBack();
  }

  resume(): void {
    if (--this.pauses > 0) return;
    this.load();
    this.show(this.time);
  }

  private borrow<Name extends "Animator" | "AnimationController">(className: Name, parent: Instance): Instances[Name] {
    const existing = parent.FindFirstChildOfClass(className);
    if (existing !== undefined) return existing;
    const made = new Instance(className as "Animator");
    made.Archivable = false;
    made.Parent = parent;
    this.borrowed.unshift(made);
    return made as Instances[Name];
  }
}

export const rigPreviews = new Previews<RigPreview>("rigs");

/** Runs `work` with every previewed rig at rest, so that a copy of the place holds no pose. */
export function whileRigsRest<Result>(work: () => Result): Result {
  const paused = table.clone(rigPreviews.running);
  for (const [, preview] of paused) preview.pause();
  const [ok, result] = pcall(work);
  for (const [rig, preview] of paused) {
    if (rigPreviews.running.get(rig) === preview && !pcall(() => preview.resume())[0]) rigPreviews.stop(rig);
  }
  if (!ok) throw result;
  return result;
}
