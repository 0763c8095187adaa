import { multiply, withPosition } from "../../../core/math/cframe.js";
import { IDENTITY_CFRAME } from "../../../core/values.js";
import { touchesOf } from "../../characters/touches.js";
import type { Instance } from "../../instances/instance.js";
import { moveRigidly } from "../../space/pivots.js";
import type { World } from "../../world.js";
import { playerOfCharacter } from "../players.js";
import { handleOf, isCharacter } from "./wearing.js";

/** Out of reach, so that a tool is not picked up again as it is dropped. */
const DROP_OFFSET = withPosition(IDENTITY_CFRAME, [0, 0, -6]);

/** The living character that a part belongs to. */
function toucherOf({ parent }: Instance): Instance | undefined {
  return (parent?.findChildOfClass("Humanoid")?.get<number>("Health") ?? 0) > 0 ? parent : undefined;
}

const watched = new WeakSet<Instance>();

/** Calls `react` when a character touches the part, for as long as `isActive`. */
function whenTouched(part: Instance, isActive: () => boolean, react: (character: Instance) => void): void {
  if (watched.has(part) || !isActive()) return;
  watched.add(part);
  touchesOf(part.world).watch(part);
  part.signal("Touched").watch((other) => {
    const character = toucherOf(other as Instance);
    if (character && isActive()) react(character);
    return false;
  });
}

function offerTool(tool: Instance): void {
  const handle = handleOf(tool);
  const liesAbout = (): boolean =>
    handle?.parent === tool && tool.service?.className === "Workspace" && !isCharacter(tool.parent);
  if (handle === undefined) return;
  whenTouched(handle, liesAbout, (character) => {
    const backpack = playerOfCharacter(character)?.findChildOfClass("Backpack");
    if (backpack) tool.setParent(character.findChildOfClass("Tool") ? backpack : character);
  });
}

function offerTeam(pad: Instance): void {
  whenTouched(
    pad,
    () => pad.get("AllowTeamChangeOnTouch"),
    (character) => {
      const player = playerOfCharacter(character);
      player?.set("TeamColor", pad.get("TeamColor"));
      player?.set("Neutral", pad.get("Neutral"));
    },
  );
}

/** On the server: a player picks up a tool by touching it, and joins the team of a spawn pad that allows it. */
export function offerPickUps(world: World): void {
  const { store } = world;
  const offerAll = (top: Instance): void => {
    for (const id of store.subtrees([top.id])) {
      if (store.className(id) === "Tool") offerTool(world.instance(id));
      else if (store.className(id) === "SpawnLocation") offerTeam(world.instance(id));
    }
  };
  offerAll(world.service("Workspace"));
  world.changeObservers.push(({ instance, kind, name }) => {
    if (kind !== "parent" && name !== "AllowTeamChangeOnTouch") return;
    if (instance.service?.className !== "Workspace") return;
    const { parent } = instance;
    world.afterChange(() => offerAll(parent?.className === "Tool" ? parent : instance));
  });
}

export function dropTool(player: Instance): void {
  const character = player.get<Instance | undefined>("Character");
  const tool = character?.findChildOfClass("Tool");
  const root = character?.findChild("HumanoidRootPart");
  if (!tool?.get("CanBeDropped") || root === undefined) return;
  tool.setParent(player.world.service("Workspace"));
  const handle = handleOf(tool);
  if (handle) moveRigidly(tool, handle.get("CFrame"), multiply(root.get("CFrame"), DROP_OFFSET));
}
