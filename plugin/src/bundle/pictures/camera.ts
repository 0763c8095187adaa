import { vectorOf } from "../instances/geometry";
import { fail } from "../runtime/failure";
import { IS_EDIT } from "../runtime/role";

export interface Pose {
  /** The components of a CFrame. */
  frame: number[];
  focus: number[];
  fieldOfView: number;
}

/** Gives the camera back to the game, while it is held. */
let release: (() => void) | undefined;

export function currentCamera(): Camera {
  return game.GetService("Workspace").CurrentCamera ?? fail("not_found", "The Workspace has no CurrentCamera.");
}

export function poseOf({ CFrame: frame, Focus, FieldOfView }: Camera): Pose {
  return { frame: [...frame.GetComponents()], focus: [Focus.X, Focus.Y, Focus.Z], fieldOfView: FieldOfView };
}

function place(camera: Camera, { frame, focus, fieldOfView }: Pose): void {
  const [x, y, z, r00, r01, r02, r10, r11, r12, r20, r21, r22] = frame;
  camera.CFrame = new CFrame(x, y, z, r00, r01, r02, r10, r11, r12, r20, r21, r22);
  // Studio's camera turns back to its Focus unless that moves too.
  camera.Focus = new CFrame(vectorOf(focus));
  camera.FieldOfView = fieldOfView;
}

export function releaseCamera(): void {
  release?.();
  release = undefined;
}

/** In a playtest the camera stays there, against the game's scripts, until it is released. */
export function moveCamera(pose: Pose): void {
  releaseCamera();
  const camera = currentCamera();
  const [before, cameraType] = [poseOf(camera), camera.CameraType];
  place(camera, pose);
  if (IS_EDIT) return;
  camera.CameraType = Enum.CameraType.Scriptable;
  const holds = (["CFrame", "FieldOfView"] as const).map((name) => {
    const held = camera[name];
    return camera.GetPropertyChangedSignal(name).Connect(() => {
      if (camera[name] !== held) place(camera, pose);
    });
  });
  release = () => {
    for (const hold of holds) hold.Disconnect();
    place(camera, before);
    camera.CameraType = cameraType;
  };
}

/** Runs `work` with the camera at `pose`, and then puts it back as it was, held or not. */
export function withCamera<T>(pose: Pose | undefined, work: () => T): T {
  if (pose === undefined) return work();
  const camera = currentCamera();
  const [before, focus, wasHeld] = [poseOf(camera), camera.Focus, release !== undefined];
  moveCamera(pose);
  try {
    return work();
  } finally {
    if (IS_EDIT || wasHeld) moveCamera(before);
    else releaseCamera();
    camera.Focus = focus;
  }
}
