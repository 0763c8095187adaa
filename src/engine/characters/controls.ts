import { axisOf, lookAlong, positionOf, vectorToWorld, withPosition } from "../../core/math/cframe.js";
import { fromEuler } from "../../core/math/rotation.js";
import { add, magnitude, scale, unit } from "../../core/math/vector.js";
import { type CFrame, IDENTITY_CFRAME, type Vector3 } from "../../core/values.js";
import { isKeyDown } from "../input/state.js";
import type { Instance } from "../instances/instance.js";
import { rootPartOf } from "../playtest/characters/humanoids.js";
import { areControlsEnabled } from "../playtest/player-module.js";
import { sendToServer } from "../playtest/replication/messages.js";
import { enumValue } from "../values.js";
import type { World } from "../world.js";
import { level, STILL, steeringOf } from "./steering.js";

const CAMERA_DISTANCE = 12.5;
const FIRST_PERSON_DISTANCE = 0.5;
const CAMERA_PITCH: number = (-15 * Math.PI) / 180;
const CAMERA_TURN_PER_SECOND: number = (120 * Math.PI) / 180;
const EYE_HEIGHT: Vector3 = [0, 1.5, 0];

const cameraOf = (world: World): Instance => world.service("Workspace").get("CurrentCamera");

function yawOf(frame: CFrame): number {
  // From the right-hand axis, which stays level even when the camera looks straight down.
  const [x, , z] = axisOf(frame, 0);
  return Math.atan2(-z, x);
}

/** -Z is where the camera looks. */
export function relativeToCamera(world: World, direction: Vector3): Vector3 {
  return vectorToWorld(fromEuler(0, yawOf(cameraOf(world).get("CFrame")), 0), direction);
}

/** What Roblox's own player scripts do with the keyboard and the camera, before the game's scripts get their turn. */
export class Controls {
  #subject: Instance | undefined;
  #wasSteering = false;
  #driven: { seat: Instance; throttle: number; steer: number } | undefined;

  constructor(private readonly world: World) {}

  step(seconds: number): void {
    const player = this.world.localPlayer;
    const scripts = player?.findChildOfClass("PlayerScripts");
    if (player === undefined || scripts === undefined) return;
    if (!scripts.findChild("CameraScript")) this.#follow(player, seconds);
    const humanoid = player.get<Instance | undefined>("Character")?.findChildOfClass("Humanoid");
    const isScriptable = player.get("DevComputerMovementMode") === enumValue("DevComputerMovementMode", "Scriptable");
    const isSteering = !isScriptable && !scripts.findChild("ControlScript") && areControlsEnabled(player);
    if (humanoid && isSteering) this.#steer(humanoid);
    else if (humanoid && this.#wasSteering) steeringOf(humanoid).move(STILL);
    this.#wasSteering = isSteering;
  }

  #axis(more: string[], less: string[]): number {
    const isDown = (key: string): boolean => isKeyDown(this.world, key);
    return Number(more.some(isDown)) - Number(less.some(isDown));
  }

  #steer(humanoid: Instance): void {
    const { world } = this;
    const keys: Vector3 = [this.#axis(["D"], ["A"]), 0, this.#axis(["S", "Down"], ["W", "Up"])];
    const seat = humanoid.get<Instance | undefined>("SeatPart");
    if (seat?.isA("VehicleSeat")) this.#drive(seat, 0 - keys[2], keys[0]);
    steeringOf(humanoid).move(magnitude(keys) > 0 ? relativeToCamera(world, unit(keys)) : STILL);
    if (!isKeyDown(world, "Space")) return;
    humanoid.set("Jump", true);
    world.service("UserInputService").fire("JumpRequest");
  }

  #drive(seat: Instance, throttle: number, steer: number): void {
    const last = this.#driven;
    if (last?.seat === seat && last.throttle === throttle && last.steer === steer) return;
    this.#driven = { seat, throttle, steer };
    const apply = (target: Instance | undefined): void => {
      for (const suffix of ["", "Float"]) {
        target?.set(`Throttle${suffix}`, throttle);
        target?.set(`Steer${suffix}`, steer);
      }
    };
    apply(seat);
    const client = this.world.playtest?.clientIn(this.world);
    if (client) sendToServer(client, [seat], (twin) => apply(twin as Instance | undefined));
  }

  #follow(player: Instance, seconds: number): void {
    const camera = cameraOf(this.world);
    const subject = camera.get<Instance | undefined>("CameraSubject");
    const part = subject?.isA("Humanoid") ? rootPartOf(subject) : subject;
    const stays = ["Scriptable", "Fixed"].some((type) => camera.get("CameraType") === enumValue("CameraType", type));
    if (stays || subject === undefined || !part?.isA("BasePart")) return;
    const frame = part.get<CFrame>("CFrame");
    const offset = part === subject ? STILL : add(EYE_HEIGHT, subject.get("CameraOffset"));
    const focus = add(positionOf(frame), vectorToWorld(frame, offset));

    const before =
      subject === this.#subject ? camera.get<CFrame>("CFrame") : fromEuler(CAMERA_PITCH, yawOf(frame), 0, "YXZ");
    this.#subject = subject;
    const turn = this.#axis(["Left"], ["Right"]) * CAMERA_TURN_PER_SECOND * seconds;
    const look = scale(axisOf(before, 2), -1);
    const view =
      turn === 0 || magnitude(level(look)) === 0
        ? before
        : lookAlong(STILL, vectorToWorld(fromEuler(0, turn, 0), look));
    const zoom = Math.min(
      Math.max(CAMERA_DISTANCE, player.get("CameraMinZoomDistance")),
      player.get("CameraMaxZoomDistance"),
    );
    const distance =
      player.get("CameraMode") === enumValue("CameraMode", "LockFirstPerson") ? FIRST_PERSON_DISTANCE : zoom;
    camera.set("CFrame", withPosition(view, add(focus, scale(axisOf(view, 2), distance))));
    camera.set("Focus", withPosition(IDENTITY_CFRAME, focus));
  }
}
