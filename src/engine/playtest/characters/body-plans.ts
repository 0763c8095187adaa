import { type CFrame, IDENTITY_CFRAME, type Vector3 } from "../../../core/values.js";

// Bodies of blocks, with the names that scripts expect. Positions are measured from the ground between the feet.

export type BodyPart = [name: string, size: Vector3, centre: Vector3];
export type BodyJoint = [name: string, part0: string, part1: string, point: Vector3, rotation?: CFrame];
export type BodyAttachment = [name: string, part: string, point: Vector3, rotation?: CFrame];

export interface BodyPlan {
  hipHeight: number;
  parts: BodyPart[];
  joints: BodyJoint[];
  attachments: BodyAttachment[];
}

const SIDES: readonly [side: string, sign: number][] = [
  ["Left", -1],
  ["Right", 1],
];

const ROOT: BodyPart = ["HumanoidRootPart", [2, 2, 1], [0, 3, 0]];
const UPRIGHT_JOINT: CFrame = [0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 1, 0];
/** A tool points along the hand. */
const GRIP: CFrame = [0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0];

const sideways = (sign: number): CFrame => [0, 0, 0, 0, 0, sign, 0, 1, 0, -sign, 0, 0];

/** Where accessories go. `limb` names the part of an arm or leg. */
function attachments(chest: string, waist: string, limb: (side: string, joint: string) => string): BodyAttachment[] {
  return [
    ["RootAttachment", "HumanoidRootPart", [0, 3, 0]],
    ["HatAttachment", "Head", [0, 5.1, 0]],
    ["HairAttachment", "Head", [0, 5.1, 0]],
    ["FaceFrontAttachment", "Head", [0, 4.5, -0.6]],
    ["FaceCenterAttachment", "Head", [0, 4.5, 0]],
    ["NeckAttachment", chest, [0, 4, 0]],
    ["BodyFrontAttachment", chest, [0, 3, -0.5]],
    ["BodyBackAttachment", chest, [0, 3, 0.5]],
    ["WaistFrontAttachment", waist, [0, 2, -0.5]],
    ["WaistCenterAttachment", waist, [0, 2, 0]],
    ["WaistBackAttachment", waist, [0, 2, 0.5]],
    ...SIDES.flatMap(([side, sign]): BodyAttachment[] => [
      [`${side}CollarAttachment`, chest, [sign, 4, 0]],
      [`${side}ShoulderAttachment`, limb(side, "UpperArm"), [1.5 * sign, 4, 0]],
      [`${side}GripAttachment`, limb(side, "Hand"), [1.5 * sign, 2, 0], chest === "Torso" ? IDENTITY_CFRAME : GRIP],
      [`${side}FootAttachment`, limb(side, "Foot"), [0.5 * sign, 0, 0]],
    ]),
  ];
}

export const R6_GRIP: CFrame = [0, -1, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0];

const R6: BodyPlan = {
  hipHeight: 0,
  parts: [
    ["Head", [2, 1, 1], [0, 4.5, 0]],
    ["Torso", [2, 2, 1], [0, 3, 0]],
    ...SIDES.flatMap(([side, sign]): BodyPart[] => [
      [`${side} Arm`, [1, 2, 1], [1.5 * sign, 3, 0]],
      [`${side} Leg`, [1, 2, 1], [0.5 * sign, 1, 0]],
    ]),
    ROOT,
  ],
  joints: [
    ["RootJoint", "HumanoidRootPart", "Torso", [0, 3, 0], UPRIGHT_JOINT],
    ["Neck", "Torso", "Head", [0, 4, 0], UPRIGHT_JOINT],
    ...SIDES.flatMap(([side, sign]): BodyJoint[] => [
      [`${side} Shoulder`, "Torso", `${side} Arm`, [sign, 3.5, 0], sideways(sign)],
      [`${side} Hip`, "Torso", `${side} Leg`, [sign, 2, 0], sideways(sign)],
    ]),
  ],
  attachments: attachments("Torso", "Torso", (side, joint) => `${side} ${joint === "Foot" ? "Leg" : "Arm"}`),
};

const R15: BodyPlan = {
  hipHeight: 2,
  parts: [
    ROOT,
    ["Head", [1.2, 1.2, 1.2], [0, 4.6, 0]],
    ["UpperTorso", [2, 1.6, 1], [0, 3.2, 0]],
    ["LowerTorso", [2, 0.4, 1], [0, 2.2, 0]],
    ...SIDES.flatMap(([side, sign]): BodyPart[] => [
      [`${side}UpperArm`, [1, 0.8, 1], [1.5 * sign, 3.6, 0]],
      [`${side}LowerArm`, [1, 0.9, 1], [1.5 * sign, 2.75, 0]],
      [`${side}Hand`, [1, 0.3, 1], [1.5 * sign, 2.15, 0]],
      [`${side}UpperLeg`, [1, 0.8, 1], [0.5 * sign, 1.6, 0]],
      [`${side}LowerLeg`, [1, 0.9, 1], [0.5 * sign, 0.75, 0]],
      [`${side}Foot`, [1, 0.3, 1], [0.5 * sign, 0.15, 0]],
    ]),
  ],
  joints: [
    ["Root", "HumanoidRootPart", "LowerTorso", [0, 2, 0]],
    ["Waist", "LowerTorso", "UpperTorso", [0, 2.4, 0]],
    ["Neck", "UpperTorso", "Head", [0, 4, 0]],
    ...SIDES.flatMap(([side, sign]): BodyJoint[] => [
      [`${side}Shoulder`, "UpperTorso", `${side}UpperArm`, [sign, 3.8, 0]],
      [`${side}Elbow`, `${side}UpperArm`, `${side}LowerArm`, [1.5 * sign, 3.2, 0]],
      [`${side}Wrist`, `${side}LowerArm`, `${side}Hand`, [1.5 * sign, 2.3, 0]],
      [`${side}Hip`, "LowerTorso", `${side}UpperLeg`, [0.5 * sign, 2, 0]],
      [`${side}Knee`, `${side}UpperLeg`, `${side}LowerLeg`, [0.5 * sign, 1.2, 0]],
      [`${side}Ankle`, `${side}LowerLeg`, `${side}Foot`, [0.5 * sign, 0.3, 0]],
    ]),
  ],
  attachments: attachments("UpperTorso", "LowerTorso", (side, joint) => `${side}${joint}`),
};

export type RigType = "R6" | "R15";

export const BODY_PLANS: Readonly<Record<RigType, BodyPlan>> = { R6, R15 };
